// Integers and bytes as users type them.
#pragma once

#include <optional>

#include "arith/bignum.hpp"

namespace xtr::app {

// Decimal or 0x hex, with any space around it. Fails with Status::invalid if it is neither, or
// has more bits than the limit.
BigNum parse_integer(std::string_view text, std::optional<std::size_t> limit = {});

// Hex, with any space around it, and 0x or not. Constant time in the digits.
Bytes parse_hex(std::string_view text);

}  // namespace xtr::app
