#include "bench/baseline.hpp"

#include "bench/report.hpp"
#include "core/failure.hpp"
#include "format/json.hpp"
#include "io/table.hpp"
#include "io/terminal.hpp"

namespace xtr::app::bench {
namespace {

// A tool that rewrites JSON may round the last digits of a count.
constexpr double kRounding = 1e-9;

// The comparison pads every row to the longest name.
constexpr std::size_t kMaxNameSize = 128;
constexpr std::size_t kMaxRows = 10000;

double nanoseconds_in(const format::Node& unit) {
  const std::map<std::string, double> units = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  unit.validate(units.contains(unit.text()), "not one of ns, us, ms and s");
  return units.at(unit.text());
}

std::string change(double before, double now) {
  if (before == 0) return now == 0 ? "0.0%" : "up";
  const double percent = 100 * (now / before - 1);
  return (percent > 0 ? "+" : "") + fixed(percent, 1) + "%";
}

}  // namespace

Baseline::Baseline(ByteView text) {
  const format::Json json(text);
  const bool timed = json.root().is_object();
  for (const format::Node& entry : (timed ? json.root()["benchmarks"] : json.root()).items()) {
    const std::string name = entry["name"].text();
    entry["name"].validate(name.size() <= kMaxNameSize, "too long: the limit is 128 bytes");
    const double count = entry[timed ? "multiplications" : "value"].real();
    Result& row = rows_.try_emplace(name, Result{name, count}).first->second;
    validate(rows_.size() <= kMaxRows, "too large: the limit for a baseline is 10000 names");
    entry.validate(row.multiplications == count, "it disagrees with an earlier entry of its name");
    if (!timed) {
      entry["unit"].validate(entry["unit"].text() == "multiplications", "not multiplications");
      continue;
    }
    const double time = entry["real_time"].real() * nanoseconds_in(entry["time_unit"]);
    row.samples.push_back({1, time, time});
  }
}

Comparison Baseline::compare(const std::vector<Result>& results,
                             std::optional<double> max_slowdown) const {
  const bool timed = has_times() && !results.front().samples.empty();
  Table table(timed ? "lrrrrrrl" : "lrrrl");
  std::vector<std::string> head = {"NAME", "COUNT BEFORE", "NOW", "CHANGE"};
  if (timed) head.insert(head.end(), {"TIME BEFORE", "NOW", "CHANGE"});
  table.add(head);

  Comparison comparison;
  std::size_t shared = 0;
  for (const Result& now : results) {
    if (!has_row(now.name)) {
      table.add({now.name, "none", fixed(now.multiplications, 1), "new"});
      continue;
    }
    ++shared;
    const Result& before = rows_.at(now.name);
    std::vector<std::string> cells = {now.name, fixed(before.multiplications, 1),
                                      fixed(now.multiplications, 1),
                                      change(before.multiplications, now.multiplications)};
    const bool costlier = now.multiplications > before.multiplications * (1 + kRounding);
    bool slower = false;
    if (timed) {
      const double old_time = before.median().real_time;
      const double new_time = now.median().real_time;
      cells.insert(cells.end(),
                   {describe_time(old_time), describe_time(new_time), change(old_time, new_time)});
      slower = max_slowdown && new_time > old_time * (1 + *max_slowdown / 100);
    }
    if (costlier || slower) {
      cells.emplace_back(costlier ? "REGRESSION: the count rose" : "REGRESSION: it is slower");
      ++comparison.regressions;
    }
    table.add(cells);
  }
  for (const auto& row : rows_) {
    const auto is_this = [&](const Result& now) { return now.name == row.first; };
    if (std::any_of(results.begin(), results.end(), is_this)) continue;
    table.add({escaped(row.first), fixed(row.second.multiplications, 1), "none", "not run"});
  }
  comparison.text = table.text() + std::to_string(shared) + " compared, " +
                    std::to_string(comparison.regressions) + " worse\n";
  return comparison;
}

}  // namespace xtr::app::bench
