#pragma once

#include "bench/result.hpp"
#include "bench/rows.hpp"

namespace xtr::app::bench {

// A row, counted in one setting and timed in the other.
struct Job {
  Row row;
  Setting portable;
  Setting timed;

  // With all that is known before it runs.
  Result blank_result() const;
};

struct Timing {
  double seconds;  // The least length of a repetition.
  // If not given: five, or fewer for a slow row.
  std::optional<std::size_t> repetitions;
};

// Both fail with Status::refused if the row's check does.
Result measure(const Job& job, const std::optional<Timing>& timing);
// Times it afresh, and keeps the repetitions whose best is better.
void measure_again(const Job& job, const Timing& timing, Result& result);

}  // namespace xtr::app::bench
