#pragma once

#include "bench/rows.hpp"

namespace xtr::app::bench {

// One repetition. Times are in nanoseconds an item.
struct Sample {
  std::size_t items;
  double real_time;
  double cpu_time;
};

struct Result {
  std::string name;
  double multiplications = 0;  // An item, on the portable path.
  std::size_t threads = 1;
  std::vector<Sample> samples = {};  // Empty if it was not timed.

  // The one with the median real time.
  const Sample& median() const;
};

struct Timing {
  double seconds;  // The least length of a repetition.
  // If not given: five, or fewer for a slow row.
  std::optional<std::size_t> repetitions;
};

// Counts in `portable`, and if there is a timing, times in `timed`.
Result measure(const Row& row, const Setting& portable, const Setting& timed,
               const std::optional<Timing>& timing);

}  // namespace xtr::app::bench
