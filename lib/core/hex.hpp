// Hex without tables or branches on the digits, since secret keys pass through it.
#pragma once

#include <optional>

#include "arith/mask.hpp"

namespace xtr {

// Lower case.
void append_hex(Bytes& text, ByteView bytes);
// For public values: a std::string is not wiped.
std::string to_hex(ByteView bytes);

Mask is_hex_digit(std::uint8_t character);
// Either case. Leaks only the length, and whether all of it is hex.
std::optional<Bytes> from_hex(std::string_view digits);

}  // namespace xtr
