// Eight elements of GF(p) at once, in constant time: a vector for each of N limbs of 52 bits, in
// Montgomery's form with R = 2^(52N).
//
// Sums and differences are taken limb by limb, so limbs are signed and may run past 52 bits; they
// must stay within 2^62 of zero. A *factor* is an integer in [0, R) that has been through carry()
// or carry_factor(). The caller keeps it from going negative by adding a multiple of p.
//
// Everything is inlined, so that a kernel is one stretch of code; a caller that multiplies in many
// places wraps these in a function that is not.
#pragma once

#include "arith/checked.hpp"
#include "arith/lane_modulus.hpp"
#include "arith/unroll.hpp"

namespace xtr {

template <LaneType L, std::size_t N>
class LaneField {
 public:
  using Pack = std::array<L, N>;
  // A sum of integer products. Each adds up to 2N 2^52 to a column, and so does the reduction.
  using Columns = std::array<L, 2 * N>;

  explicit LaneField(const LaneModulus& modulus) : modulus_(modulus) {
    XTR_CHECK(modulus.limbs == N);
  }
  const LaneModulus& modulus() const { return modulus_; }

  // The pack whose i-th limbs are limb(i).
  template <class Limb>
  [[gnu::always_inline]] static Pack build(Limb limb) {
    Pack x;
    repeat<N>([&](std::size_t i) XTR_INLINE { x[i] = limb(i); });
    return x;
  }
  [[gnu::always_inline]] static Pack broadcast(const LaneLimbs& limbs) {
    return build([&](std::size_t i) XTR_INLINE { return L::broadcast(limbs[i]); });
  }
  [[gnu::always_inline]] static Pack load(const LaneBlock& block) {
    return build([&](std::size_t i) XTR_INLINE { return L::load(block.rows[i].data()); });
  }
  [[gnu::always_inline]] static void store(LaneBlock& block, const Pack& x) {
    repeat<N>([&](std::size_t i) XTR_INLINE { x[i].store(block.rows[i].data()); });
  }

  // An integer in [0, R) with the right low 52 bits in each limb, which is all that a
  // multiplication reads. It serves for nothing else.
  [[gnu::always_inline]] static Pack carry_factor(Pack x) {
    XTR_CHECK(is_bounded(x));
    repeat<N - 1>([&](std::size_t i) XTR_INLINE {
      x[i + 1] = x[i + 1] + shift_right_signed(x[i], kLaneLimbBits);
    });
    XTR_CHECK(is_within(x[N - 1], 0, kLaneLimbMask));
    return x;
  }
  // The same with every limb in [0, 2^52).
  [[gnu::always_inline]] static Pack carry(const Pack& x) {
    const Pack factor = carry_factor(x);
    return build([&](std::size_t i) XTR_INLINE { return factor[i] & L::broadcast(kLaneLimbMask); });
  }

  // sum += ab, for factors a and b: 2N^2 multiplier instructions.
  [[gnu::always_inline]] static void add_product(Columns& sum, const Pack& a, const Pack& b) {
    repeat<N, kUnrolled>([&](std::size_t i) XTR_INLINE {
      add_row(&sum[i], b[i], [&](std::size_t j) XTR_INLINE { return a[j]; });
    });
  }

  // (x + mp)/R for some m in [0, R), so in [x/R, x/R + p), and not carried: 2N^2 instructions.
  // Columns may be negative.
  [[gnu::always_inline]] Pack reduce(Columns& x) const {
    XTR_CHECK(is_bounded(x));
    const L negated_inverse = L::broadcast(modulus_.negated_inverse);
    repeat<N, kUnrolled>([&](std::size_t i) XTR_INLINE {
      const L m = add_low_product(L{}, x[i], negated_inverse);
      // The row rounds this column up to a multiple of 2^52, so its carry need not wait for m.
      x[i + 1] = x[i + 1] + shift_right_signed(x[i] + L::broadcast(kLaneLimbMask), kLaneLimbBits);
      add_row(&x[i], m, [&](std::size_t j) XTR_INLINE { return L::broadcast(modulus_.p[j]); });
    });
    return build([&](std::size_t i) XTR_INLINE { return x[N + i]; });
  }

  // ab/R mod p for factors a and b: below ab/R + p, and not carried.
  [[gnu::always_inline]] Pack multiply(const Pack& a, const Pack& b) const {
    Columns product;
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { product[i] = L{}; });
    add_product(product, a, b);
    return reduce(product);
  }

  // From within 256 C of zero into (0, 1.002 C), where C is the modulus's ceiling; not carried.
  // The quotient by C comes from the top limbs, to within 2^-14, and is lowered by 2^-10.
  [[gnu::always_inline]] Pack settle(const Pack& x) const {
    const L scaled = shift_right_signed(x[N - 1], 20) * L::broadcast(modulus_.reciprocal);
    const L quotient = shift_right_signed(scaled - L::broadcast(Word{1} << 42), 52);
    XTR_CHECK(
        is_within(x[N - 1], 0 - 257 * modulus_.ceiling[N - 1], 257 * modulus_.ceiling[N - 1]));
    return build([&](std::size_t i)
                     XTR_INLINE { return x[i] - quotient * L::broadcast(modulus_.ceiling[i]); });
  }

  // For checks: whether every lane of x is in [0, bound numerator/denominator).
  static bool is_below(const Pack& x, const LaneLimbs& bound, Word numerator,
                       Word denominator = 1) {
    const Pack carried = carry(x);
    L slack = L{} - L::broadcast(1);
    for (std::size_t i = 0; i < N; ++i) {
      slack = shift_right_signed(slack, kLaneLimbBits) + L::broadcast(bound[i] * numerator) -
              carried[i] * L::broadcast(denominator);
    }
    return is_within(slack, 0, kMaxLimb);
  }

 private:
  // Straight code for more limbs than this would outgrow the instruction cache.
  static constexpr bool kUnrolled = N <= 20;
  static constexpr Word kMaxLimb = Word{1} << 62;

  // sum[0..N] += factor times the integer with the limbs limb(j).
  template <class Limb>
  [[gnu::always_inline]] static void add_row(L* sum, L factor, Limb limb) {
    repeat<N>([&](std::size_t j) XTR_INLINE {
      const L other = limb(j);
      sum[j] = add_low_product(sum[j], factor, other);
      sum[j + 1] = add_high_product(sum[j + 1], factor, other);
    });
  }

  static bool is_within(L x, Word least, Word most) {
    LaneWords words;
    x.store(words.data());
    bool within = true;
    for (const Word word : words) within = within && word - least <= most - least;
    return within;
  }

  static bool is_bounded(std::span<const L> limbs) {
    bool bounded = true;
    for (const L& limb : limbs) bounded = bounded && is_within(limb, 0 - kMaxLimb, kMaxLimb);
    return bounded;
  }

  const LaneModulus& modulus_;
};

}  // namespace xtr
