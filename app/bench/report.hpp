// Writes what this run has measured.
#pragma once

#include "bench/result.hpp"
#include "bench/sheet.hpp"

namespace xtr::app::bench {

// For people: as plain text, or in Markdown.
std::string as_table(const Report& report, Markup markup);
std::string as_csv(const Report& report);
// Google Benchmark's JSON: an entry for each repetition, or one for their summary.
std::string as_json(const Report& report, bool every_repetition);
// github-action-benchmark's customSmallerIsBetter.
std::string as_counts(const Report& report);

}  // namespace xtr::app::bench
