// Integers as users type them.
#pragma once

#include <optional>

#include "arith/bignum.hpp"
#include "format/text.hpp"

namespace xtr::app {

// Decimal or 0x hex, with any space around it. Fails with Status::invalid if it is neither, or
// has more bits than the limit.
BigNum parse_integer(std::string_view text, std::size_t limit);

// Of the operands and the lines that `exp` reads.
struct ExponentSyntax {
  struct Item {
    BigNum a;
    BigNum b;  // 0 unless it is a pair.
  };

  BigNum exponent(std::string_view text) const;
  Item item(std::string_view text) const;
  // Failures name the line.
  std::optional<Item> next_item(format::Lines& lines) const;

  std::optional<BigNum> order;  // Exponents are taken mod this, if it is known.
  bool pairs;
};

}  // namespace xtr::app
