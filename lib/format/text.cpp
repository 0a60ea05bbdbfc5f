#include "format/text.hpp"

#include "core/failure.hpp"
#include "core/hex.hpp"

namespace xtr::format {

ByteView without_bom(ByteView text, Hint hint) {
  const std::string_view start = as_text(text);
  validate(!start.starts_with("\xff\xfe") && !start.starts_with("\xfe\xff"),
           "the file has been saved as UTF-16 text", hint);
  return text.subspan(start.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

ByteView without_newline(ByteView line) {
  if (as_text(line).ends_with("\r\n")) return line.first(line.size() - 2);
  return line.first(line.size() - (as_text(line).ends_with('\n') ? 1 : 0));
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhitespace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kWhitespace) + 1 - first);
}

bool remove_hex_prefix(std::string_view& text) {
  const bool found = text.starts_with("0x") || text.starts_with("0X");
  if (found) text.remove_prefix(2);
  return found;
}

Bytes parse_hex(std::string_view text) {
  // Which characters are digits is no secret.
  const auto is_digit = [](char character) { return is_hex_digit(character).declassify(); };
  const auto is_space = [&](char character) {
    return !is_digit(character) && kWhitespace.find(character) != std::string_view::npos;
  };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  if (text.size() > 1 && !is_digit(text[1])) remove_hex_prefix(text);
  std::optional<Bytes> bytes = from_hex(text);
  validate(bytes.has_value(), "not pairs of hex digits");
  return std::move(bytes).value();
}

std::optional<std::string_view> take_string(std::string_view& text, std::string_view before) {
  const std::size_t end = text.find('"', before.size());
  if (!text.starts_with(before) || end == std::string_view::npos) return std::nullopt;
  const std::string_view string = text.substr(before.size(), end - before.size());
  text.remove_prefix(end);
  return string;
}

std::string quoted(std::string_view text) {
  constexpr std::size_t kMostShown = 40;
  std::string shown = "'";
  for (const char character : text.substr(0, kMostShown)) {
    // A NUL would end the message.
    shown += character == '\0' ? std::string_view("<U+0000>") : std::string_view(&character, 1);
  }
  return shown + (text.size() > kMostShown ? "...'" : "'");
}

std::optional<ByteView> Lines::next() {
  const ByteView whole = reader_.take(reader_.peek_line(kMaxLineSize + 2).size());
  if (whole.empty()) return std::nullopt;
  ++number_;
  const ByteView line = without_newline(whole);
  if (line.size() <= kMaxLineSize) return line;
  throw Failure(Status::invalid, place() + ": too long: the limit for a line is 1 MiB");
}

std::optional<std::string_view> Lines::next_entry() {
  while (const std::optional<ByteView> line = next()) {
    const std::string_view entry = as_text(number_ == 1 ? without_bom(*line) : *line);
    if (!trimmed(entry).empty()) return entry;
  }
  return std::nullopt;
}

}  // namespace xtr::format
