// What was found for a row, by this run or an earlier one.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace xtr::app::bench {

// Operations an item, on the portable path.
struct Tally {
  double multiplications = 0;
  // A report from 1.0.0 has neither.
  std::optional<double> squarings = {};
  std::optional<double> inversions = {};

  bool operator==(const Tally&) const = default;
};

// One repetition. Times are in nanoseconds an item.
struct Sample {
  std::size_t items;
  double real_time;
  double cpu_time;
};

struct Result {
  std::string name;
  Tally tally = {};
  std::optional<std::size_t> batch_items = {};
  std::size_t field_bits = 0;
  std::size_t q_bits = 0;
  std::size_t threads = 1;
  std::vector<Sample> samples = {};  // Empty if it was not timed.

  // The repetition with the median real time, but with the least CPU time of any: other work on
  // the machine can only add to that.
  Sample summary() const;
};

struct Report {
  std::string label;
  std::vector<Result> results = {};

  bool has_times() const { return !results.empty() && !results.front().samples.empty(); }
};

}  // namespace xtr::app::bench
