// Rows of cells, for a terminal, Markdown or CSV. Text from outside stays text in each.
#pragma once

#include <string>
#include <vector>

namespace xtr::app::bench {

enum class Markup { none, markdown, csv };

// For any text that this program did not make up.
std::string literal(std::string_view text, Markup markup);

using Cells = std::vector<std::string>;

// The first row is the head. `alignments` is as for a Table.
std::string sheet(const std::vector<Cells>& rows, const std::string& alignments, Markup markup);

// A line of its own, such as "Label: TEXT", or nothing for an empty text or in CSV.
std::string caption(std::string_view title, std::string_view text, Markup markup);

// For people, these are rounded, and a time has a unit, as in "71.3 us". In CSV a count is exact,
// and a time is in nanoseconds.
std::string describe_count(double count, Markup markup);
std::string describe_time(double nanoseconds, Markup markup);

}  // namespace xtr::app::bench
