// What the eight-lane GF(p) needs from portable code: its constants, and a way in and out.
#pragma once

#include "arith/bignum.hpp"
#include "arith/lanes.hpp"

namespace xtr {

constexpr std::size_t kMaxLaneLimbs = 40;
using LaneLimbs = std::array<Word, kMaxLaneLimbs>;

// p < R/16, for R = 2^(52 limbs).
constexpr std::size_t max_lane_prime_bits(std::size_t limbs) { return limbs * kLaneLimbBits - 4; }

// Calls action.operator()<N>() with the least N that holds a prime of this many bits.
template <class Action>
auto with_lane_limbs_for(std::size_t bits, Action action) {
  if (bits <= max_lane_prime_bits(4)) return action.template operator()<4>();
  if (bits <= max_lane_prime_bits(5)) return action.template operator()<5>();
  if (bits <= max_lane_prime_bits(7)) return action.template operator()<7>();
  if (bits <= max_lane_prime_bits(10)) return action.template operator()<10>();
  if (bits <= max_lane_prime_bits(13)) return action.template operator()<13>();
  if (bits <= max_lane_prime_bits(16)) return action.template operator()<16>();
  if (bits <= max_lane_prime_bits(20)) return action.template operator()<20>();
  if (bits <= max_lane_prime_bits(28)) return action.template operator()<28>();
  return action.template operator()<kMaxLaneLimbs>();
}

// The limbs of a value below 2^(52 kMaxLaneLimbs).
LaneLimbs lane_limbs(const BigNum& value);

struct LaneModulus {
  // With the limbs that with_lane_limbs_for() gives.
  explicit LaneModulus(const BigNum& prime);

  // Whether p is above R/256, which leaves few formulas bounded by themselves.
  bool is_tight() const { return bits + 8 > limbs * kLaneLimbBits; }

  std::size_t bits;
  std::size_t limbs;
  LaneLimbs p;
  Word negated_inverse;
  LaneLimbs one;        // R mod p
  LaneLimbs r_squared;  // R^2 mod p
  LaneLimbs ceiling;    // C: p if it is tight, and else p 2^s in [R/512, R/256).
  Word reciprocal;      // 2^72 over the top limb of C.
};

// Eight integers in memory, limb by limb, as vector code loads them.
struct alignas(64) LaneBlock {
  std::array<LaneWords, kMaxLaneLimbs> rows;

  // Moves one of them from or to fully carried limbs of `limb_bits` bits, 8 to 64, in constant
  // time. The first `count` rows are used, and the destination is padded with zeros or cut.
  void put(std::size_t lane, std::size_t count, WordView limbs, std::size_t limb_bits);
  void get(std::size_t lane, std::size_t count, WordSpan limbs, std::size_t limb_bits) const;
};

}  // namespace xtr
