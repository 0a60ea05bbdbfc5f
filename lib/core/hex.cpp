#include "core/hex.hpp"

namespace xtr {
namespace {

std::uint8_t digit_of(Word nibble) {
  return static_cast<std::uint8_t>(nibble + Mask::less(nibble, 10).select('0', 'a' - 10));
}

// Letters, and only they among the digits, have bit 6 set.
Word nibble_of(std::uint8_t digit) { return (digit & 15U) + 9U * ((digit >> 6U) & 1U); }

Mask between(Word x, Word first, Word last) {
  return ~(Mask::less(x, first) | Mask::less(last, x));
}

}  // namespace

void append_hex(Bytes& text, ByteView bytes) {
  text.resize(text.size() + 2 * bytes.size());
  std::uint8_t* out = text.data() + text.size() - 2 * bytes.size();
  for (const std::uint8_t byte : bytes) {
    *out++ = digit_of(byte >> 4U);
    *out++ = digit_of(byte & 15U);
  }
}

std::string to_hex(ByteView bytes) {
  Bytes text;
  append_hex(text, bytes);
  return std::string(as_text(text));
}

Mask is_hex_digit(std::uint8_t character) {
  return between(character, '0', '9') | between(character | 0x20U, 'a', 'f');
}

std::optional<Bytes> from_hex(std::string_view digits) {
  if (digits.size() % 2 != 0) return std::nullopt;
  const ByteView text = as_bytes(digits);
  Bytes bytes(text.size() / 2);
  Mask valid = Mask::from_bit(1);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    valid = valid & is_hex_digit(text[2 * i]) & is_hex_digit(text[2 * i + 1]);
    bytes[i] = static_cast<std::uint8_t>(nibble_of(text[2 * i]) << 4U | nibble_of(text[2 * i + 1]));
  }
  // Text that is not hex is no secret.
  if (!valid.declassify()) return std::nullopt;
  return bytes;
}

}  // namespace xtr
