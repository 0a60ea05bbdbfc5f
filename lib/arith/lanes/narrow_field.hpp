// The LaneField on NarrowRegisters: N signed limbs, with the weights of narrow_modulus.hpp. Values
// may be negative, so nothing has a bias.
//
// A right factor has a weight up to 6, and is carried on the way in. Left factors are not:
// each has a weight up to 3, and those of one reduction add up to 4 at most. With the reduction's
// own N products, a column then has 5N. A result is carried, and below |ab|/R + 0.76p.
//
// Only the strips are straight code. The rest is loops, to leave them the micro-op cache.
#pragma once

#include "arith/checked.hpp"
#include "arith/lanes/narrow_strips.hpp"

namespace xtr {

template <NarrowRegisters Registers, std::size_t N>
class NarrowField : public Packs<typename Registers::Lanes, N> {
  using L = typename Registers::Lanes;
  using Base = Packs<L, N>;

 public:
  // Compilers would copy a plain array by a string instruction, which is slow to start.
  struct Pack : Base::Pack {
    Pack() = default;
    [[gnu::always_inline]] Pack(const Pack& x) { *this = x; }
    [[gnu::always_inline]] Pack& operator=(const Pack& x) {
      each_limb([&](std::size_t i) XTR_INLINE { (*this)[i] = x[i]; });
      return *this;
    }
  };
  struct Columns {
    typename Registers::Sum halves[2][2 * N];
    std::size_t weight;  // Of the left factor, in the checking build.
  };

  explicit NarrowField(const LaneModulus& modulus)
      : modulus_(static_cast<const NarrowModulus&>(modulus)) {
    XTR_CHECK(modulus.limbs == N && modulus.pick_width == L::kPickWidth);
  }

  template <class Limb>
  [[gnu::always_inline]] static Pack build(Limb limb) {
    Pack x;
    each_limb([&](std::size_t i) XTR_INLINE { x[i] = limb(i); });
    return x;
  }
  static Pack broadcast(const Word* limbs) {
    return build([&](std::size_t i) XTR_INLINE { return L::broadcast(limbs[i]); });
  }
  static Pack load(const Word* pack) {
    return build([&](std::size_t i) XTR_INLINE { return Base::limb(pack, i); });
  }
  static void store(Word* pack, const Pack& x) {
    each_limb([&](std::size_t i) XTR_INLINE { L::store(pack + i * kNarrowRowWords, x[i]); });
  }

  static const Pack& factor(const Pack& x) { return x; }
  [[gnu::noinline]] static Pack tidy(const Pack& x) {
    XTR_CHECK(weight_of(x) <= kMostCarriable);
    Carrier carry;
    return build([&](std::size_t i) XTR_INLINE { return carry(x[i]); });
  }
  static L bias(Word /*k*/, std::size_t /*i*/) { return L{}; }

  Pack multiply(const Pack& a, const Pack& b) const {
    Columns sum;
    product(sum, a, b);
    return reduce(sum);
  }
  template <class Limb>
  [[gnu::always_inline]] Pack multiply_by(const Pack& a, Limb limb) const {
    XTR_CHECK(weight_of(build(limb)) <= kMostCarriable);
    Columns sum;
    Carrier carry;
    multiply_carried(sum, a, [&](std::size_t i) XTR_INLINE { return carry(limb(i)); });
    return reduce(sum);
  }
  template <class Limb>
  [[gnu::always_inline]] Pack multiply_signed(const Pack& a, Limb limb) const {
    return multiply_by(a, limb);
  }

  [[gnu::noinline]] static void product(Columns& out, const Pack& a, const Pack& b) {
    XTR_CHECK(weight_of(b) <= kMostCarriable);
    Carrier carry;
    multiply_carried(out, a, [&](std::size_t i) XTR_INLINE { return carry(b[i]); });
  }
  static void turn(Columns& out, const Columns& x) {
    if constexpr (kChecked) out.weight = x.weight;
    for (const std::size_t half : {0, 1}) {
      for (std::size_t c = 0; c < 2 * N; ++c) out.halves[half][c] = turned(x.halves[half][c]);
    }
  }
  // Here b must be carried already.
  [[gnu::always_inline]] Pack reduce_sum(const Pack& a, const Pack& b, const Columns& s,
                                         const Columns& t) const {
    XTR_CHECK(weight_of(b) <= 1);
    Columns sum;
    multiply_carried(sum, a, [&](std::size_t i) XTR_INLINE { return b[i]; });
    XTR_CHECK(sum.weight + s.weight + t.weight <= kMostWeight);
    each_limb([&](std::size_t i) XTR_INLINE {
      repeat<4>([&](std::size_t k) XTR_INLINE {
        const std::size_t c = i + k % 2 * N;
        sum.halves[k / 2][c] = sum.halves[k / 2][c] + s.halves[k / 2][c] + t.halves[k / 2][c];
      });
    });
    return reduce(sum);
  }

  // From weight 5 and within 3.4 C of zero, to a carried value below 0.76 C: the top limb gives the
  // nearest multiple of C, and a multiple of p lies within C/4 of that.
  [[gnu::always_inline]] Pack settle(const Pack& x) const {
    XTR_CHECK(weight_of(x) <= 5 && is_below(x, modulus_.ceiling.data(), 34, 10));
    const L nearest = shift_right_signed(x[N - 1] + L::broadcast(kHalf >> 8), kLimbBits - 8);
    Carrier carry;
    return build([&](std::size_t i) XTR_INLINE {
      return carry(x[i] - permute(nearest, L::load(modulus_.multiples[i].words())));
    });
  }

  // From a carried value within p of zero into [0, p).
  Pack natural(const Pack& x) const {
    XTR_CHECK(weight_of(x) <= 1 && is_below(x, modulus_.p.data(), 1, 1));
    L negative{};
    for (const L& limb : x) negative = shift_right_signed(limb + negative, kLimbBits);
    L carry{};
    return build([&](std::size_t i) XTR_INLINE {
      const L sum = x[i] + (L::broadcast(modulus_.p[i]) & negative) + carry;
      carry = shift_right_signed(sum, kLimbBits);
      return sum & L::broadcast(2 * kHalf - 1);
    });
  }

  static bool is_below(const Pack& x, const Word* bound, Word numerator, Word denominator) {
    return NarrowModulus::is_below_var(words_of(x), N, bound, numerator, denominator);
  }

 private:
  static constexpr unsigned kLimbBits = NarrowModulus::limb_bits_for(N);
  static constexpr Word kHalf = Word{1} << (kLimbBits - 1);
  static constexpr std::size_t kMostCarriable = 6;
  static constexpr std::size_t kMostWeight = 4;
  static_assert(narrow_column_holds(kLimbBits, (kMostWeight + 1) * N));

  // Sixteen registers hold a strip of twelve, and the reduction's constants.
  static constexpr std::size_t kHeight = [] {
    std::size_t height = 12;
    while (N % height != 0) --height;
    return height;
  }();
  // As many as leave a limb of weight 3 within 32 bits.
  static constexpr std::size_t kKaratsubaLevels = 30 - kLimbBits;

  // Given limbs of weight up to 6, lowest first, it returns carried ones. Each carry comes from one
  // limb alone, so none waits for another. The integer must be within R/4 of zero.
  class Carrier {
   public:
    [[gnu::always_inline]] L operator()(L limb) {
      const L raised = limb + L::broadcast(kHalf);
      const L carried = (raised & L::broadcast(2 * kHalf - 1)) + owed_;
      owed_ = shift_right_signed(raised, kLimbBits) - L::broadcast(kHalf);
      return carried;
    }

   private:
    L owed_ = L::broadcast(0 - kHalf);
  };

  template <class Body>
  [[gnu::always_inline]] static void each_limb(Body body) {
#pragma GCC unroll 2
    for (std::size_t i = 0; i < N; ++i) {
      body(i);
      asm volatile("");  // Or what only copies becomes a string instruction again.
    }
  }

  template <class Limb>
  [[gnu::always_inline]] static void multiply_carried(Columns& out, const Pack& a, Limb limb) {
    if constexpr (kChecked) out.weight = weight_of(a);
    XTR_CHECK(out.weight < kMostWeight);
    typename Registers::Factor left[2][N];
    typename Registers::Factor right[2][N];
    each_limb([&](std::size_t i) XTR_INLINE {
      const L b = limb(i);
      left[0][i] = Registers::even(a[i]);
      left[1][i] = Registers::odd(a[i]);
      right[0][i] = Registers::even(b);
      right[1][i] = Registers::odd(b);
    });
    repeat<2, false>([&](std::size_t half) XTR_INLINE {
      NarrowProducts<Registers, kHeight>::template multiply<N, kKaratsubaLevels>(
          out.halves[half], left[half], right[half], N);
    });
  }

  [[gnu::always_inline]] Pack reduce(Columns& x) const {
    Pack out;
    NarrowReduction<Registers, kHeight, kLimbBits>::reduce(
        modulus_.divisor, reinterpret_cast<Word*>(&out), x.halves[0], x.halves[1]);
    return out;
  }

  static const Word* words_of(const Pack& x) { return reinterpret_cast<const Word*>(&x); }
  static std::size_t weight_of(const Pack& x) { return weight_var(words_of(x), N, kLimbBits); }

  const NarrowModulus& modulus_;
};

}  // namespace xtr
