// Vector registers whose multiplier takes 32 bits by 32, as AVX2 and NEON have them.
#pragma once

#include "arith/lanes/lanes.hpp"

namespace xtr {

using NarrowLimb = std::int32_t;

// A limb for each lane, in memory.
struct alignas(32) NarrowRow {
  std::array<NarrowLimb, kLanes> lanes;

  const Word* words() const { return reinterpret_cast<const Word*>(this); }
  Word* words() { return reinterpret_cast<Word*>(this); }
};

constexpr std::size_t kNarrowRowWords = sizeof(NarrowRow) / sizeof(Word);

// Lanes has eight signed limbs, whose loads and stores may alias anything. They are multiplied by
// halves: a Factor has four limbs, and a Sum has four columns of 64 bits. Every operation wraps
// round and is constant time, and T{} is zero.
template <class R, class Lanes = typename R::Lanes, class Factor = typename R::Factor,
          class Sum = typename R::Sum>
concept NarrowRegisters = LaneType<Lanes> && sizeof(Lanes) == sizeof(NarrowRow) &&
                          requires(Lanes x, Factor f, Factor g, Sum s, const NarrowRow& row,
                                   Word word, unsigned count) {
  { shift_right_signed(x, count) } -> std::same_as<Lanes>;

  { R::even(x) } -> std::same_as<Factor>;  // Lanes 0, 2, 4 and 6.
  { R::odd(x) } -> std::same_as<Factor>;
  { R::uniform(row) } -> std::same_as<Factor>;  // From a row whose limbs are all equal.
  { f - g } -> std::same_as<Factor>;

  { Sum::broadcast(word) } -> std::same_as<Sum>;
  { s + s } -> std::same_as<Sum>;
  { shift_right(s, count) } -> std::same_as<Sum>;  // With zeros coming in.
  { turned(s) } -> std::same_as<Sum>;              // Columns 1, 2, 0 and 1.
  { f* g } -> std::same_as<Sum>;                   // Signed.
  { add_product(s, f, g) } -> std::same_as<Sum>;

  // The low 29 bits of each column, as an integer in [0, 2^29), less 2^28. Or another number of
  // bits.
  { R::template centred_digit<29>(s) } -> std::same_as<Factor>;
  // The low 32 bits of each column, for the even lanes and for the odd.
  { R::join(s, s) } -> std::same_as<Lanes>;
};

}  // namespace xtr
