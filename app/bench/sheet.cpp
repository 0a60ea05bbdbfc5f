#include "bench/sheet.hpp"

#include <nlohmann/json.hpp>

#include "core/hex.hpp"
#include "io/table.hpp"
#include "io/terminal.hpp"

namespace xtr::app::bench {
namespace {

// A code span is the one place where GitHub makes no link, mention or emoji. Only a backtick can
// end it, and a bar its cell.
std::string code_span(std::string_view text) {
  std::string span = "`";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool ends = text[i] == '`' || text[i] == '|';
    span += ends ? "\\x" + to_hex(as_bytes(text.substr(i, 1))) : std::string(1, text[i]);
  }
  return span + "`";
}

std::string csv_field(const std::string& text) {
  // A spreadsheet would take it for a formula, even in quotes.
  const std::size_t sign = text.find_first_of("=+-@");
  const std::string guard = sign == text.find_first_not_of(' ') && sign < text.size() ? "'" : "";
  if (text.find_first_of(",;\"") == std::string::npos) return guard + text;
  std::string field = '"' + guard;
  for (const char character : text) field.append(character == '"' ? 2 : 1, character);
  return field + '"';
}

std::string joined(const Cells& cells, std::string_view separator) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    line.append(i == 0 ? "" : separator).append(cells[i]);
  }
  return line;
}

}  // namespace

std::string literal(std::string_view text, Markup markup) {
  if (text.empty() || markup == Markup::none) return escaped(text);
  return markup == Markup::csv ? csv_field(escaped(text)) : code_span(escaped(text));
}

std::string sheet(const std::vector<Cells>& rows, const std::string& alignments, Markup markup) {
  if (markup == Markup::none) {
    Table table(alignments);
    for (const Cells& row : rows) table.add(row);
    return table.text();
  }
  std::string text;
  for (const Cells& row : rows) {
    text += markup == Markup::csv ? joined(row, ",") + "\n" : "| " + joined(row, " | ") + " |\n";
    if (markup == Markup::csv || &row != &rows.front()) continue;
    for (const char alignment : alignments) text += alignment == 'l' ? "|---" : "|--:";
    text += "|\n";
  }
  return text;
}

std::string caption(std::string_view title, std::string_view text, Markup markup) {
  if (text.empty() || markup == Markup::csv) return "";
  return std::string(title) + ": " + literal(text, markup) +
         (markup == Markup::markdown ? "\n\n" : "\n");
}

std::string describe_count(double count, Markup markup) {
  if (markup == Markup::csv) return nlohmann::json(count).dump();
  // A batch shares an inversion among hundreds of items.
  return fixed(count, count > 0 && count < 1 ? 4 : 1);
}

std::string describe_time(double nanoseconds, Markup markup) {
  if (markup == Markup::csv) return fixed(nanoseconds, 1);
  if (nanoseconds < 1e3) return fixed(nanoseconds, 1) + " ns";
  if (nanoseconds < 1e6) return fixed(nanoseconds / 1e3, nanoseconds < 1e4 ? 2 : 1) + " us";
  return fixed(nanoseconds / 1e6, nanoseconds < 1e7 ? 2 : 1) + " ms";
}

}  // namespace xtr::app::bench
