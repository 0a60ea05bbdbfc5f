// Eight lanes, and GF(p) on them. Vector algorithms are templates over these two concepts, so they
// know neither the width of a limb nor an instruction set.
#pragma once

#include <array>
#include <concepts>

#include "arith/unroll.hpp"
#include "arith/word.hpp"

namespace xtr {

constexpr std::size_t kLanes = 8;

// Bit i stands for lane i. It is public: a compiler may turn it into a load that skips lanes.
using LaneMask = std::uint8_t;
// A word for each lane, in memory.
using LaneWords = std::array<Word, kLanes>;

// Eight integers of one width, which wrap round; L{} is zero. All is constant time, indices too.
template <class L>
concept LaneType = requires(L a, Word word, LaneMask mask, const Word* from, Word* to,
                            const std::uint8_t* bytes) {
  { L::broadcast(word) } -> std::same_as<L>;
  { L::load(from) } -> std::same_as<L>;    // sizeof(L) bytes, aligned as words are.
  { L::of(from) } -> std::same_as<L>;      // Eight words, each cut to a lane.
  { L::widen(bytes) } -> std::same_as<L>;  // Eight bytes.
  L::store(to, a);
  { (a + a - L{}) & (a ^ L{}) } -> std::same_as<L>;
  { shift_left(a, a) } -> std::same_as<L>;    // Each lane by its own count.
  { select(mask, a, a) } -> std::same_as<L>;  // The first where the mask is set.
  // Lane i takes the lane that indices[i] names: mod 8 from one source, mod 16 from two.
  { permute(a, a) } -> std::same_as<L>;     // (indices, source)
  { permute(a, a, a) } -> std::same_as<L>;  // (indices, lanes 0 to 7, lanes 8 to 15)
  { swap_pairs(a) } -> std::same_as<L>;     // Lane i takes lane i xor 1.
  // For batch/scan.hpp.
  { L::is_zero(a) } -> std::same_as<L>;
  { L::pick(from, a) } -> std::same_as<L>;
};

// Eight integers, as a vector for each of N limbs. Sums and differences are taken limb by limb.
template <LaneType L, std::size_t N>
struct Packs {
  using Lanes = L;
  using Pack = std::array<L, N>;
  static constexpr std::size_t kLimbs = N;
  static constexpr std::size_t kVectorWords = sizeof(L) / sizeof(Word);
  static constexpr std::size_t kPackWords = N * kVectorWords;

  // The pack whose i-th limbs are limb(i).
  template <class Limb>
  [[gnu::always_inline]] static Pack build(Limb limb) {
    Pack x;
    repeat<N>([&](std::size_t i) XTR_INLINE { x[i] = limb(i); });
    return x;
  }
  [[gnu::always_inline]] static Pack broadcast(const Word* limbs) {
    return build([&](std::size_t i) XTR_INLINE { return L::broadcast(limbs[i]); });
  }
  static L limb(const Word* pack, std::size_t i) { return L::load(pack + i * kVectorWords); }
  [[gnu::always_inline]] static Pack load(const Word* pack) {
    return build([&](std::size_t i) XTR_INLINE { return limb(pack, i); });
  }
  [[gnu::always_inline]] static void store(Word* pack, const Pack& x) {
    repeat<N>([&](std::size_t i) XTR_INLINE { L::store(pack + i * kVectorWords, x[i]); });
  }
};

struct LaneModulus;

// Eight elements of GF(p) in Montgomery's form, in constant time. It derives from Packs. Bounds
// are on magnitudes, in units of p or of the modulus's ceiling C, with p <= C < R/16. Products are
// below |ab|/R + p. A field that cannot multiply negative numbers has a bias, and a result of
// settle() is then positive.
template <class F, class Pack = typename F::Pack, class L = typename F::Lanes>
concept LaneField = std::constructible_from<F, const LaneModulus&> &&
    requires(const F& f, const Pack& x, typename F::Columns& wide, L (&limb)(std::size_t), Word k) {
  // A sum of a few results, made fit to be multiplied, or to be summed again.
  { F::factor(x) } -> std::convertible_to<Pack>;
  { F::tidy(x) } -> std::same_as<Pack>;
  // Limb i of kC, or of 0 in a field that needs no bias.
  { f.bias(k, 0) } -> std::same_as<L>;
  // ab/R. The left one is a factor. The right is a factor; or has the limbs limb(i), and its bias;
  // or has those limbs, and is between -9.6p and 3.8p: it then counts as below R/15.9.
  { f.multiply(x, x) } -> std::same_as<Pack>;
  { f.multiply_by(x, limb) } -> std::same_as<Pack>;
  { f.multiply_signed(x, limb) } -> std::same_as<Pack>;
  // wide = ab, for a factor a and a sum b with its bias; and (ab + s + t)/R, for two factors.
  F::product(wide, x, x);
  { f.reduce_sum(x, x, wide, wide) } -> std::same_as<Pack>;
  // Into the first, the second's pairs of lanes in the order 1, 2, 0, 1.
  F::turn(wide, wide);
  // From a settled value and up to three products, to a factor below 1.002 C.
  { f.settle(x) } -> std::same_as<Pack>;
  // From a product below 2p to the integer in [0, 2p), with every limb in [0, 2^limb_bits).
  { f.natural(x) } -> std::same_as<Pack>;
  // For checks: whether each lane is below the integer with these limbs, times a fraction.
  { F::is_below(x, &k, k, k) } -> std::same_as<bool>;
};

}  // namespace xtr
