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

// Fails with Status::refused if the row's check does.
Result measure(const Job& job, const std::optional<Timing>& timing);

// A neighbour on the same physical core can double a row's CPU time, for seconds on end. This looks
// for a quiet moment: it gives the rows that `wanted` names short repetitions by turns, until it
// names none or the time is up. A better repetition takes the place of a row's best.
void seek_best_times(const std::vector<Job>& jobs, std::vector<Result>& results, double seconds,
                     const std::function<std::vector<std::size_t>()>& wanted);

}  // namespace xtr::app::bench
