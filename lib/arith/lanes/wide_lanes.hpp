// Lanes of 64 bits with a 52-bit multiplier, as AVX-512 IFMA has them. The tests have a twin in
// plain C++.
#pragma once

#include "arith/lanes/lanes.hpp"

namespace xtr {

constexpr std::size_t kWideLimbBits = 52;
constexpr Word kWideLimbMask = (Word{1} << kWideLimbBits) - 1;

template <class L>
concept WideLanes = LaneType<L> && requires(L a, unsigned count) {
  { (a * a) } -> std::same_as<L>;
  { shift_right_signed(a, count) } -> std::same_as<L>;
  // The first operand, plus the low or the high 52 bits of the product of the other two. Only the
  // low 52 bits of each factor are read.
  { add_low_product(a, a, a) } -> std::same_as<L>;
  { add_high_product(a, a, a) } -> std::same_as<L>;
};

// For checks: whether every lane is in [least, most], mod 2^64.
template <WideLanes L>
bool is_within(L x, Word least, Word most) {
  Word words[kLanes];
  L::store(words, x);
  bool within = true;
  for (const Word word : words) within = within && word - least <= most - least;
  return within;
}

}  // namespace xtr
