#pragma once

#include "bench/measure.hpp"

namespace xtr::app::bench {

std::string as_table(const std::vector<Result>& results);
std::string as_csv(const std::vector<Result>& results);
// Google Benchmark's JSON: an entry for each repetition, or one for their median.
std::string as_json(const std::vector<Result>& results, bool every_repetition);
// github-action-benchmark's customSmallerIsBetter.
std::string as_counts(const std::vector<Result>& results);

// Such as "71.3 us".
std::string describe_time(double nanoseconds);

}  // namespace xtr::app::bench
