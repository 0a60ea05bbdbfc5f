// What arithmetic on NarrowRegisters needs from portable code.
//
// An integer is n signed limbs in the base W = 2^limb_bits, and R = W^n. It has *weight* k if no
// limb is further than k (W/2 + 256) from zero, so weights add when integers do. *Carried* is
// weight 1. Here a Word holds a limb with its sign extended.
#pragma once

#include <vector>

#include "arith/lanes/modulus.hpp"
#include "arith/lanes/narrow_registers.hpp"

namespace xtr {

// Whether 64 bits hold this many products of carried limbs, with a carry.
constexpr bool narrow_column_holds(std::size_t limb_bits, std::size_t products) {
  return products + 2 < std::size_t{1} << (65 - 2 * limb_bits);
}

// The carried limbs of an integer within R/4 of zero; and the integer that any limbs make.
Words carried_limbs_var(const BigNum& x, const LaneLayout& layout);
BigNum signed_value_var(const Word* limbs, const LaneLayout& layout);
// The carried limbs of the integer nearest to zero that is x mod p, for an odd p.
Words nearest_residue_var(const BigNum& x, const BigNum& p, const LaneLayout& layout);
// For checks: the weight of all the limbs in these rows.
std::size_t weight_var(const Word* rows, std::size_t count, std::size_t limb_bits);

// An odd modulus as NarrowReduction reads it: carried, with the same limb in every lane.
struct NarrowDivisor {
  NarrowDivisor(const BigNum& modulus, const LaneLayout& layout);

  std::vector<NarrowRow> p;          // With a zero on top.
  std::vector<NarrowRow> unshifter;  // 1/W mod p, within p/2 of zero.
  NarrowRow negated_inverse;         // -1/p mod 2^32
};

// The constants of NarrowField. `one` is carried and within p/2 of zero, and C is R/256.
struct NarrowModulus : LaneModulus {
  using Sizes = std::index_sequence<7, 10, 14, 18, 24, 30, 40, 48, 60, 80>;
  static constexpr std::size_t limb_bits_for(std::size_t count) { return count <= 24 ? 29 : 28; }

  // With the fewest limbs that leave p < R/512, and pages as wide as the registers pick from.
  NarrowModulus(const BigNum& prime, std::size_t page_width);

  // For checks: whether every lane of a pack is nearer to zero than bound numerator/denominator.
  static bool is_below_var(const Word* pack, std::size_t count, const Word* bound, Word numerator,
                           Word denominator);

  NarrowDivisor divisor;
  // Lane k mod 8 has the multiple of p that is nearest to kC, for k from -4 to 3. It is carried.
  std::array<NarrowRow, kMaxLaneLimbs> multiples{};
};

}  // namespace xtr
