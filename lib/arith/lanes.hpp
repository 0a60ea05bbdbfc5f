// Eight 64-bit lanes with a 52-bit multiplier, as AVX-512 IFMA has them. Vector algorithms are
// templates over this concept. IfmaLanes is the real thing; the tests have a twin in plain C++.
#pragma once

#include <array>
#include <concepts>

#include "arith/word.hpp"

namespace xtr {

constexpr std::size_t kLanes = 8;
constexpr std::size_t kLaneLimbBits = 52;
constexpr Word kLaneLimbMask = (Word{1} << kLaneLimbBits) - 1;

// Bit i stands for lane i.
using LaneMask = std::uint8_t;
// A word for each lane, in memory.
using LaneWords = std::array<Word, kLanes>;

// Every operation is constant time in all its operands, masks and indices included. Arithmetic
// is mod 2^64, and L{} is zero.
template <class L>
concept LaneType = requires(L a, L b, Word word, LaneMask mask, const Word* from, Word* to,
                            const std::uint8_t* bytes, unsigned count) {
  { L::broadcast(word) } -> std::same_as<L>;
  { L::load(from) } -> std::same_as<L>;    // Eight words, with any alignment.
  { L::widen(bytes) } -> std::same_as<L>;  // Eight bytes.
  a.store(to);

  { (a + b - a * b) & (a ^ b) } -> std::same_as<L>;
  { shift_right_signed(a, count) } -> std::same_as<L>;
  { shift_left(a, a) } -> std::same_as<L>;  // Each lane by its own count, below 64.

  // The first operand, plus the low or the high 52 bits of the product of the other two. Only the
  // low 52 bits of each factor are read.
  { add_low_product(a, a, a) } -> std::same_as<L>;
  { add_high_product(a, a, a) } -> std::same_as<L>;

  { equal(a, a) } -> std::same_as<LaneMask>;
  { select(mask, a, a) } -> std::same_as<L>;  // The first where the mask is set.
  // Lane i takes the lane that indices[i] names: mod 8 from one source, mod 16 from two.
  { permute(a, a) } -> std::same_as<L>;     // (indices, source)
  { permute(a, a, a) } -> std::same_as<L>;  // (indices, lanes 0 to 7, lanes 8 to 15)
  { swap_pairs(a) } -> std::same_as<L>;     // Lane i takes lane i xor 1.
};

}  // namespace xtr
