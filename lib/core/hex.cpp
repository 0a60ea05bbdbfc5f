#include "core/hex.hpp"

namespace xtr {
namespace {

// Eight digits at once, the first in the lowest byte. No sum here carries from a byte to the next.
using Digits = std::uint64_t;
constexpr Digits kEach = 0x0101010101010101;
constexpr Digits kTopBits = 0x80 * kEach;
constexpr std::size_t kBytesAtOnce = 4;

Digits digits_of(Digits nibbles) {
  const Digits letters = (nibbles + 6 * kEach) >> 4U & kEach;
  return nibbles + '0' * kEach + letters * ('a' - '0' - 10);
}

// Letters, and only they among the digits, have bit 6 set.
Digits nibbles_of(Digits digits) { return (digits & 15 * kEach) + 9 * (digits >> 6U & kEach); }

// The top bit of each byte that is a digit.
Digits hex_among(Digits text) {
  const auto between = [](Digits ascii, Digits first, Digits last) {
    return (ascii + (0x80 - first) * kEach) & ~(ascii + (0x7f - last) * kEach);
  };
  const Digits ascii = text & ~kTopBits;
  return (between(ascii, '0', '9') | between(ascii | 0x20 * kEach, 'a', 'f')) & ~text & kTopBits;
}

// Calls step(first, count) on the bytes in fours, so that all but the last have a constant count.
template <class Step>
void in_fours(std::size_t size, Step step) {
  std::size_t first = 0;
  for (; first + kBytesAtOnce <= size; first += kBytesAtOnce) step(first, kBytesAtOnce);
  if (first < size) step(first, size - first);
}

}  // namespace

void append_hex(Bytes& text, ByteView bytes) {
  text.resize(text.size() + 2 * bytes.size());
  std::uint8_t* const out = text.data() + text.size() - 2 * bytes.size();
  in_fours(bytes.size(), [&](std::size_t first, std::size_t count) {
    Digits spread = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) spread |= Digits{bytes[first + i]} << 16 * i;
    const Digits digits = digits_of((spread >> 4U | spread << 8U) & 15 * kEach);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 2 * count; ++i) {
      out[2 * first + i] = static_cast<std::uint8_t>(digits >> 8 * i);
    }
  });
}

std::string to_hex(ByteView bytes) {
  Bytes text;
  append_hex(text, bytes);
  return std::string(as_text(text));
}

Mask is_hex_digit(std::uint8_t character) {
  return Mask::from_bit(static_cast<Word>(hex_among(character) >> 7U));
}

std::optional<Bytes> from_hex(std::string_view digits) {
  if (digits.size() % 2 != 0) return std::nullopt;
  const ByteView text = as_bytes(digits);
  Bytes bytes(text.size() / 2);
  std::uint8_t* const out = bytes.data();
  Digits wrong = 0;
  in_fours(bytes.size(), [&](std::size_t first, std::size_t count) {
    Digits some = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 2 * count; ++i) some |= Digits{text[2 * first + i]} << 8 * i;
    wrong |= hex_among(some) ^ kTopBits >> 16 * (kBytesAtOnce - count);
    const Digits nibbles = nibbles_of(some);
    const Digits joined = nibbles << 4U | nibbles >> 8U;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      out[first + i] = static_cast<std::uint8_t>(joined >> 16 * i);
    }
  });
  // Text that is not hex is no secret.
  if (!Mask::is_zero(static_cast<Word>(wrong | wrong >> 32U)).declassify()) return std::nullopt;
  return bytes;
}

}  // namespace xtr
