#include "bench/comparison.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "bench/rows.hpp"
#include "io/table.hpp"

namespace xtr::app::bench {
namespace {

// A tool that rewrites JSON may round the last digits of a count.
constexpr double kRounding = 1e-9;

using Figure = std::optional<double>;

constexpr std::array<std::string_view, 4> kFigureNames = {"multiplications", "squarings",
                                                          "inversions", "cpu_time"};
constexpr std::size_t kCounts = 3;  // The time comes after them.

std::array<Figure, 4> figures_of(const Result* result) {
  if (result == nullptr) return {};
  return {result->tally.multiplications, result->tally.squarings, result->tally.inversions,
          result->samples.empty() ? Figure() : result->summary().cpu_time};
}

// The names of the counts that are higher in the second.
std::string higher_counts(const Result* first, const Result* second) {
  const auto low = figures_of(first);
  const auto high = figures_of(second);
  std::string names;
  for (std::size_t i = 0; i < kCounts; ++i) {
    const Figure& from = low[i];
    const Figure& to = high[i];
    if (from && to && *to > *from * (1 + kRounding)) {
      names.append(names.empty() ? "" : " and ").append(kFigureNames[i]);
    }
  }
  return names;
}

std::string change(double before, double now) {
  if (before == 0) return "";
  const double percent = 100 * (now / before - 1);
  return std::string(percent > 0 ? " (+" : " (") + fixed(percent, 1) + "%)";
}

}  // namespace

Comparison::Comparison(const Report& before, const Report& now, std::optional<double> max_slowdown)
    : before_(before), now_(now), max_slowdown_(max_slowdown) {
  std::map<std::string_view, const Result*> unmatched;
  for (const Result& result : before.results) unmatched[result.name] = &result;
  for (const Result& result : now.results) {
    const auto match = unmatched.extract(result.name);
    pairs_.push_back({match ? match.mapped() : nullptr, &result});
    if (!match) continue;
    // 1.0.0 had one size, and did not record it.
    const std::size_t then = match.mapped()->batch_items.value_or(kBatchItems);
    const std::size_t items = result.batch_items.value_or(kBatchItems);
    validate(then == items,
             "it has " + result.name + " for " + std::to_string(then) + " items, not " +
                 std::to_string(items),
             "use the --items that it was made with");
  }
  validate(!before.results.empty(), "it shares no row with the new results",
           "use the -g and --filter that it was made with");
  for (const auto& [name, result] : unmatched) pairs_.push_back({result, nullptr});
}

void Comparison::check_counts() const {
  for (const Pair& pair : pairs_) {
    for (std::size_t i = 0; pair.is_whole() && i < kCounts; ++i) {
      validate(!figures_of(pair.before)[i] || figures_of(pair.now)[i],
               "it has no " + std::string(kFigureNames[i]) + " for " + pair.now->name +
                   ", which the baseline has",
               "make it again");
    }
  }
}

bool Comparison::is_slower(const Pair& pair) const {
  return max_slowdown_ && pair.is_whole() &&
         pair.now->summary().cpu_time >
             pair.before->summary().cpu_time * (1 + *max_slowdown_ / 100);
}

std::vector<std::size_t> Comparison::suspects() const {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    const Pair& pair = pairs_[i];
    if (is_slower(pair) && higher_counts(pair.before, pair.now).empty()) places.push_back(i);
  }
  return places;
}

std::size_t Comparison::worse() const {
  return std::count_if(pairs_.begin(), pairs_.end(), [&](const Pair& pair) {
    return is_slower(pair) || !higher_counts(pair.before, pair.now).empty();
  });
}

std::size_t Comparison::missing() const { return pairs_.size() - now_.results.size(); }

std::string Comparison::verdict(const Pair& pair) const {
  if (pair.now == nullptr) return "MISSING";
  if (pair.before == nullptr) return "new";
  const std::string risen = higher_counts(pair.before, pair.now);
  if (!risen.empty()) return "REGRESSION: the count rose for " + risen;
  if (is_slower(pair)) return "REGRESSION: it is slower";
  return higher_counts(pair.now, pair.before).empty() ? "" : "the count fell";
}

Cells Comparison::head(Markup markup) const {
  Cells head = {"NAME", "MULTIPLICATIONS", "SQUARINGS", "INVERSIONS", "BEST CPU TIME"};
  if (markup == Markup::csv) {
    head = {"name"};
    for (const std::string_view name : kFigureNames) {
      head.insert(head.end(), {std::string(name) + "_before", std::string(name)});
    }
    head.insert(head.end(), {"verdict", "label_before", "label"});
    return head;
  }
  head.resize(is_timed() ? 5 : 4);
  head.emplace_back("VERDICT");
  return head;
}

// People get one cell for each figure, which has both values only if they differ.
Cells Comparison::cells(const Pair& pair, Markup markup) const {
  const bool is_csv = markup == Markup::csv;
  const auto before = figures_of(pair.before);
  const auto now = figures_of(pair.now);
  Cells row = {literal((pair.now != nullptr ? pair.now : pair.before)->name, markup)};
  for (std::size_t i = 0; i < (is_csv || is_timed() ? now.size() : kCounts); ++i) {
    const auto describe = [&](const Figure& figure) -> std::string {
      if (!figure) return is_csv ? "" : "-";
      return (i < kCounts ? describe_count : describe_time)(*figure, markup);
    };
    const Figure& from = before[i];
    const Figure& to = now[i];
    if (is_csv) {
      row.insert(row.end(), {describe(from), describe(to)});
    } else if (from && to && *from != *to) {
      row.push_back(describe(from) + " -> " + describe(to) + change(*from, *to));
    } else {
      row.push_back(describe(to ? to : from));
    }
  }
  row.push_back(verdict(pair));
  if (is_csv) row.insert(row.end(), {literal(before_.label, markup), literal(now_.label, markup)});
  return row;
}

std::string Comparison::summary() const {
  std::size_t shared = 0;
  bool is_partial = false;
  for (const Pair& pair : pairs_) {
    if (!pair.is_whole()) continue;
    ++shared;
    for (const Result* result : {pair.before, pair.now}) {
      is_partial = is_partial || !result->tally.squarings || !result->tally.inversions;
    }
  }
  std::string line = std::to_string(shared) + " compared, " + std::to_string(worse()) + " worse";
  if (missing() > 0) line += ", " + std::to_string(missing()) + " missing";
  if (shared < now_.results.size()) {
    line += ", " + std::to_string(now_.results.size() - shared) + " new";
  }
  return line + (is_partial ? "; squarings and inversions only where both reports have them" : "");
}

std::string Comparison::text(Markup markup) const {
  const std::string alignments = is_timed() ? "lrrrrl" : "lrrrl";
  const std::string labels =
      caption("Before", before_.label, markup) + caption("Now", now_.label, markup);
  // A pull request's summary folds away the rows that need no attention.
  std::vector<Cells> shown = {head(markup)};
  std::vector<Cells> folded = shown;
  for (const Pair& pair : pairs_) {
    const bool folds = markup == Markup::markdown && verdict(pair).empty();
    (folds ? folded : shown).push_back(cells(pair, markup));
  }
  if (markup == Markup::csv) return sheet(shown, alignments, markup);
  if (markup == Markup::none) return labels + sheet(shown, alignments, markup) + summary() + "\n";
  std::string text = "**" + summary() + "**\n\n" + labels;
  if (shown.size() > 1) text += sheet(shown, alignments, markup) + "\n";
  if (folded.size() > 1) {
    text += "<details><summary>Rows that pass with the same counts: " +
            std::to_string(folded.size() - 1) + "</summary>\n\n" +
            sheet(folded, alignments, markup) + "\n</details>\n\n";
  }
  return text;
}

}  // namespace xtr::app::bench
