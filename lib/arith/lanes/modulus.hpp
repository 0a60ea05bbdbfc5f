// What GF(p) on lanes needs from portable code: its constants, and a way in and out.
#pragma once

#include "arith/bignum.hpp"
#include "arith/lanes/wide_lanes.hpp"

namespace xtr {

// How a back end keeps integers in memory. A pack has a vector of eight lanes for each limb; a
// page of a table has pick_width lanes for each. All of this is constant time.
struct LaneLayout {
  std::size_t limbs;
  std::size_t limb_bits;
  std::size_t lane_bytes;
  std::size_t pick_width;

  std::size_t pack_words() const { return limbs * kLanes * lane_bytes / sizeof(Word); }
  std::size_t page_words() const { return pack_words() * pick_width / kLanes; }

  // One integer, from or to limbs in [0, 2^bits), for 8 to 64 bits. The destination is padded with
  // zeros, or cut.
  void put(Word* pack, std::size_t lane, WordView from, std::size_t bits) const;
  void get(const Word* pack, std::size_t lane, WordSpan to, std::size_t bits) const;
  // The same for the limbs as they are, which may be signed. For a page, `width` is pick_width;
  // for one integer whose limbs lie side by side, 1.
  void read(const Word* pack, std::size_t lane, Word* to, std::size_t width = kLanes) const;
  void write(Word* pack, std::size_t lane, const Word* from, std::size_t width = kLanes) const;
  void broadcast(Word* pack, const Word* from) const;
  // x mod p, big-endian, from the limbs of an x in [0, 2p) and of p, all in [0, 2^limb_bits).
  // It overwrites x.
  void encode(ByteSpan bytes, Word* x, const Word* p) const;
};

// The most that a prime of 2,048 bits takes.
constexpr std::size_t kMaxLaneLimbs = 80;
constexpr std::size_t kMaxPackWords = 320;
using LaneLimbs = std::array<Word, kMaxLaneLimbs>;

// What every LaneField has. Each derives its own constants from this. R = 2^(limbs limb_bits).
struct LaneModulus : LaneLayout {
  LaneModulus(const BigNum& prime, const LaneLayout& layout);
  LaneLimbs limbs_of(const BigNum& value) const;

  LaneLimbs p;
  LaneLimbs one;        // R mod p
  LaneLimbs r_squared;  // R^2 mod p
  LaneLimbs ceiling;    // C
};

// The constants of WideField.
struct WideModulus : LaneModulus {
  using Sizes = std::index_sequence<4, 5, 7, 10, 13, 16, 20, 28, 40>;

  // With the fewest limbs that leave p < R/16.
  explicit WideModulus(const BigNum& prime);

  bool is_tight;  // Whether p is above R/256. C is then p, and else p 2^s in [R/512, R/256).
  Word negated_inverse;
  Word reciprocal;  // 2^84 over the top limb of C.
  // For each limb, a page with that of -10C, -9C, ..., 5C, not carried.
  static constexpr Word kNegativeMultiples = 10;
  alignas(64) std::array<std::array<Word, 2 * kLanes>, kMaxPackWords / kLanes> multiples{};
};

}  // namespace xtr
