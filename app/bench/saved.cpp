#include "bench/saved.hpp"

#include <map>

#include "format/json.hpp"

namespace xtr::app::bench {
namespace {

using format::Node;

// The comparison pads every row to the longest name.
constexpr std::size_t kMaxNameSize = 128;
constexpr std::size_t kMaxRows = 10000;

double nanoseconds_in(const Node& unit) {
  const std::map<std::string, double> units = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  unit.validate(units.contains(unit.text()), "not one of ns, us, ms and s");
  return units.at(unit.text());
}

std::string read_label(const std::optional<Node>& label) {
  if (!label) return "";
  label->validate(label->text().size() <= kMaxLabelSize, "too long: the limit is 256 bytes");
  return label->text();
}

Result read_counts(const Node& entry, bool timed) {
  Result result = {entry["name"].text(), {entry[timed ? "multiplications" : "value"].real()}};
  entry["name"].validate(result.name.size() <= kMaxNameSize, "too long: the limit is 128 bytes");
  if (!timed) {
    entry["unit"].validate(entry["unit"].text() == "multiplications", "not multiplications");
  }
  if (const auto count = entry.find("squarings")) result.tally.squarings = count->real();
  if (const auto count = entry.find("inversions")) result.tally.inversions = count->real();
  if (const auto items = entry.find("items")) result.batch_items = items->count();
  return result;
}

}  // namespace

Report read_report(ByteView text) {
  const format::Json json(text);
  const bool timed = json.root().is_object();
  Report report;
  if (const auto context = timed ? json.root().find("context") : std::nullopt) {
    report.label = read_label(context->find("label"));
  }
  std::map<std::string, std::size_t> places;
  for (const Node& entry : (timed ? json.root()["benchmarks"] : json.root()).items()) {
    const Result read = read_counts(entry, timed);
    const auto [place, is_new] = places.try_emplace(read.name, places.size());
    validate(places.size() <= kMaxRows, "too large: the limit for a report is 10000 names");
    Result& result = is_new ? report.results.emplace_back(read) : report.results[place->second];
    entry.validate(result.tally == read.tally && result.batch_items == read.batch_items,
                   "it disagrees with an earlier entry of its name");
    if (timed) {
      const double unit = nanoseconds_in(entry["time_unit"]);
      result.samples.push_back(
          {1, entry["real_time"].real() * unit, entry["cpu_time"].real() * unit});
    } else if (report.label.empty()) {
      report.label = read_label(entry.find("extra"));
    }
  }
  return report;
}

}  // namespace xtr::app::bench
