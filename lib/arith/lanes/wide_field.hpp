// The LaneField on N limbs of 52 bits, with R = 2^(52N).
//
// Sums and differences are taken limb by limb, so limbs are signed and may run past 52 bits; they
// must stay within 2^62 of zero. A factor is an integer in [0, R) that has been through carry() or
// factor(). The bias keeps it from going negative.
//
// Everything is inlined, so that a kernel is one stretch of code; a caller that multiplies in many
// places wraps these in a function that is not.
#pragma once

#include "arith/checked.hpp"
#include "arith/lanes/modulus.hpp"

namespace xtr {

template <WideLanes L, std::size_t N>
class WideField : public Packs<L, N> {
 public:
  using typename Packs<L, N>::Pack;
  using Packs<L, N>::build;
  // A sum of integer products. Each adds up to 2N 2^52 to a column, and so does the reduction.
  using Columns = std::array<L, 2 * N>;

  explicit WideField(const LaneModulus& modulus)
      : modulus_(static_cast<const WideModulus&>(modulus)) {
    XTR_CHECK(modulus.limbs == N);
  }

  L bias(Word k, std::size_t i) const { return L::broadcast(k * modulus_.ceiling[i]); }
  [[gnu::always_inline]] static Pack tidy(const Pack& x) { return x; }
  [[gnu::always_inline]] static Pack natural(const Pack& x) { return carry(x); }

  // An integer in [0, R) with the right low 52 bits in each limb, which is all that a
  // multiplication reads. It serves for nothing else.
  [[gnu::always_inline]] static Pack factor(Pack x) {
    XTR_CHECK(is_bounded(x));
    repeat<N - 1>([&](std::size_t i) XTR_INLINE {
      x[i + 1] = x[i + 1] + shift_right_signed(x[i], kWideLimbBits);
    });
    XTR_CHECK(is_within(x[N - 1], 0, kWideLimbMask));
    return x;
  }
  [[gnu::always_inline]] static void product(Columns& out, const Pack& a, const Pack& b) {
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { out[i] = L{}; });
    add_product(out, factor(b), a);
  }

  [[gnu::always_inline]] static void turn(Columns& out, const Columns& x) {
    const L from = L::of(LaneWords{2, 3, 4, 5, 0, 1, 2, 3}.data());
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { out[i] = permute(from, x[i]); });
  }

  [[gnu::always_inline]] Pack reduce_sum(const Pack& a, const Pack& b, const Columns& s,
                                         const Columns& t) const {
    Columns sum;
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { sum[i] = s[i] + t[i]; });
    add_product(sum, b, a);
    return reduce(sum);
  }

  // ab/R mod p for factors a and b: below ab/R + p, and not carried.
  [[gnu::always_inline]] Pack multiply(const Pack& a, const Pack& b) const {
    return interleave(a, [&](std::size_t i) XTR_INLINE { return b[i]; });
  }
  // The same for a b in [0, R) whose limbs are limb(i), not carried. They are made row by row, in
  // pipelines that the multiplier leaves idle.
  template <class Limb>
  [[gnu::always_inline]] Pack multiply_by(const Pack& a, Limb limb) const {
    L last{};
    const Pack product = interleave(a, [&](std::size_t i) XTR_INLINE {
      last = i == 0 ? limb(i) : limb(i) + shift_right_signed(last, kWideLimbBits);
      XTR_CHECK(is_within(last, 0 - kMaxLimb, kMaxLimb));
      return last;
    });
    XTR_CHECK(is_within(last, 0, kWideLimbMask));
    return product;
  }

  // Ten times C takes b into (0, R/15.9) if C < R/256, and else the multiple that settles it does.
  template <class Limb>
  [[gnu::always_inline]] Pack multiply_signed(const Pack& a, Limb limb) const {
    const L multiple = modulus_.is_tight ? multiple_below(limb(N - 1)) : L{};
    return multiply_by(a, [&](std::size_t i) XTR_INLINE { return limb(i) - limb_of(multiple, i); });
  }

  // From anywhere in (-9.9 C, 5.9 C).
  [[gnu::always_inline]] Pack settle(const Pack& x) const {
    const L multiple = multiple_below(x[N - 1]);
    return carry(build([&](std::size_t i) XTR_INLINE { return x[i] - limb_of(multiple, i); }));
  }

  static bool is_below(const Pack& x, const Word* bound, Word numerator, Word denominator) {
    const Pack carried = carry(x);
    L slack = L{} - L::broadcast(1);
    for (std::size_t i = 0; i < N; ++i) {
      slack = shift_right_signed(slack, kWideLimbBits) + L::broadcast(bound[i] * numerator) -
              carried[i] * L::broadcast(denominator);
    }
    return is_within(slack, 0, kMaxLimb);
  }

 private:
  // Past these, the rows are a loop over a window of columns that stays in registers. Given
  // straight code, compilers reorder it and spill.
  static constexpr bool kUnrolled = N <= 13;
  static constexpr bool kInterleavingUnrolled = N <= 5;
  static constexpr Word kMaxLimb = Word{1} << 62;

  template <std::size_t Size>
  using Window = std::array<L, Size>;

  // A factor with every limb in [0, 2^52).
  [[gnu::always_inline]] static Pack carry(const Pack& x) {
    const Pack low = factor(x);
    return build([&](std::size_t i) XTR_INLINE { return low[i] & L::broadcast(kWideLimbMask); });
  }

  // Which of the modulus's multiples settle() takes off. The top limb gives x/C to within 2^-14,
  // and 2^-10 less is never too much.
  [[gnu::always_inline]] L multiple_below(L top_limb) const {
    const Word unit = modulus_.ceiling[N - 1];
    const L raised = top_limb + L::broadcast(WideModulus::kNegativeMultiples * unit - (unit >> 10));
    XTR_CHECK(is_within(raised, 0, L::kPickWidth * unit - 1));
    return shift_right_signed(add_high_product(L{}, raised, L::broadcast(modulus_.reciprocal)), 32);
  }
  [[gnu::always_inline]] L limb_of(L multiple, std::size_t i) const {
    return L::pick(modulus_.multiples[i].data(), multiple);
  }

  // sum += ab, for factors a and b: 2N^2 multiplier instructions.
  [[gnu::always_inline]] static void add_product(Columns& sum, const Pack& a, const Pack& b) {
    Window<N + 1> window;
    repeat<N>([&](std::size_t j) XTR_INLINE { window[j] = sum[j]; });
    repeat<N, kUnrolled>([&](std::size_t i) XTR_INLINE {
      window[N] = sum[N + i];
      sum[i] = add_low_product(window[0], b[i], a[0]);
      add_row_and_slide(window, b[i], [&](std::size_t j) XTR_INLINE { return a[j]; });
    });
    repeat<N>([&](std::size_t j) XTR_INLINE { sum[N + j] = window[j]; });
  }

  // (x + mp)/R for some m in [0, R), so in [x/R, x/R + p), and not carried: 2N^2 instructions.
  // Columns may be negative.
  [[gnu::always_inline]] Pack reduce(const Columns& x) const {
    XTR_CHECK(is_bounded(x));
    Window<N + 1> window;
    repeat<N>([&](std::size_t j) XTR_INLINE { window[j] = x[j]; });
    repeat<N, kUnrolled>([&](std::size_t i) XTR_INLINE {
      window[N] = x[N + i];
      clear_column(window);
    });
    return build([&](std::size_t j) XTR_INLINE { return window[j]; });
  }

  // Adds `row` times the integer with the limbs limb(j), and drops the lowest column.
  template <std::size_t Size, class Limb>
  [[gnu::always_inline]] static void add_row_and_slide(Window<Size>& window, L row, Limb limb) {
    repeat<N>([&](std::size_t j) XTR_INLINE {
      window[j] = add_high_product(window[j + 1], row, limb(j));
      if (j + 1 < N) window[j] = add_low_product(window[j], row, limb(j + 1));
    });
  }

  // A row of Montgomery's reduction. It rounds the lowest column up to a multiple of 2^52, so
  // the carry need not wait for m.
  template <std::size_t Size>
  [[gnu::always_inline]] void clear_column(Window<Size>& window) const {
    const Word* p = modulus_.p.data();
    asm volatile("" : "+r"(p));  // Keeps p in memory, and the registers for the window.
    const L m = add_low_product(L{}, window[0], L::broadcast(modulus_.negated_inverse));
    window[1] =
        window[1] + shift_right_signed(window[0] + L::broadcast(kWideLimbMask), kWideLimbBits);
    add_row_and_slide(window, m, [&](std::size_t j) XTR_INLINE { return L::broadcast(p[j]); });
  }

  // The product keeps a row ahead of the reduction, and fills the time that each m takes.
  template <class Limb>
  [[gnu::always_inline]] Pack interleave(const Pack& a, Limb b_limb) const {
    Window<N + 2> window;
    repeat<N + 2>([&](std::size_t j) XTR_INLINE { window[j] = L{}; });
    const auto add_row = [&](std::size_t at, L row) XTR_INLINE {
      repeat<N>([&](std::size_t j) XTR_INLINE {
        window[at + j] = add_low_product(window[at + j], row, a[j]);
        window[at + j + 1] = add_high_product(window[at + j + 1], row, a[j]);
      });
    };
    add_row(0, b_limb(0));
    repeat<N - 1, kInterleavingUnrolled>([&](std::size_t i) XTR_INLINE {
      add_row(1, b_limb(i + 1));
      clear_column(window);
      window[N] = window[N + 1];
      window[N + 1] = L{};
    });
    clear_column(window);
    return build([&](std::size_t j) XTR_INLINE { return window[j]; });
  }

  static bool is_bounded(std::span<const L> limbs) {
    bool bounded = true;
    for (const L& limb : limbs) bounded = bounded && is_within(limb, 0 - kMaxLimb, kMaxLimb);
    return bounded;
  }

  const WideModulus& modulus_;
};

}  // namespace xtr
