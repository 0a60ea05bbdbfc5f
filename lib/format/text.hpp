// Text as people save it: with a byte-order mark, CRLF, stray spaces or no final newline.
#pragma once

#include "core/failure.hpp"
#include "core/stream.hpp"

namespace xtr::format {

constexpr std::size_t kMaxLineSize = std::size_t{1} << 20;
constexpr std::string_view kWhitespace = " \t\r\n";

// Less a UTF-8 byte-order mark. That of UTF-16 fails with Status::invalid and this hint.
ByteView without_bom(ByteView text, Hint hint = "save it as UTF-8");
// Less one final LF or CRLF.
ByteView without_newline(ByteView line);
std::string_view trimmed(std::string_view text);

// Whether there was a 0x.
bool remove_hex_prefix(std::string_view& text);
// Hex, with any space around it, and 0x or not. Constant time in the digits.
Bytes parse_hex(std::string_view text);

// For JSON of a known layout: moves past `before`, and up to the next double quote, and returns
// what lay between. Nothing, and no move, if the text does not go so.
std::optional<std::string_view> take_string(std::string_view& text, std::string_view before);

// A piece of a file, cut short and in quotes, for a message.
std::string quoted(std::string_view text);

class Lines {
 public:
  explicit Lines(Reader& reader) : reader_(reader) {}

  // The bytes of the next line, less its LF or CRLF. Fails with Status::invalid past the limit.
  std::optional<ByteView> next();
  // For lists, where only the text matters: passes over blank lines and a byte-order mark.
  std::optional<std::string_view> next_entry();

  // Of the last one returned: N, and "line N".
  std::size_t number() const { return number_; }
  std::string place() const { return "line " + std::to_string(number_); }

 private:
  Reader& reader_;
  std::size_t number_ = 0;
};

}  // namespace xtr::format
