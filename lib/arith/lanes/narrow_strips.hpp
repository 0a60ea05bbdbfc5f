// Products and Montgomery's reduction of integers side by side, in narrow_modulus.hpp's limbs.
//
// Straight code for a whole product would outgrow the micro-op cache. So the work goes by strips:
// kHeight limbs of one factor stay in registers while the other factor and the columns go by in
// memory. Lengths are multiples of kHeight. Columns wrap round, so only their final sums must fit.
#pragma once

#include "arith/lanes/narrow_modulus.hpp"

namespace xtr {

// Hides where a pointer points. A compiler then reads each operand at a fixed offset from it, and
// does not keep those that one column shares with the next at the cost of the strip's registers.
template <class T>
[[gnu::always_inline]] inline void obscure(T*& pointer) {
  asm volatile("" : "+r"(pointer));
}

// body(0), ..., body(n - 1), for a positive multiple n of kHeight.
template <std::size_t kHeight, class Body>
[[gnu::always_inline]] inline void in_strips(std::size_t n, Body body) {
  std::size_t i = 0;
  do {
    repeat<kHeight>([&](std::size_t k) XTR_INLINE { body(i + k); });
    i += kHeight;
  } while (i < n);
}

// Four products at once.
template <NarrowRegisters Registers, std::size_t kHeight>
class NarrowProducts {
 public:
  using Factor = typename Registers::Factor;
  using Sum = typename Registers::Sum;
  using Strip = Factor[kHeight];

  // The 2n columns of ab, for n <= kCapacity, with up to kLevels of Karatsuba's method. Each level
  // doubles the weights of the factors, whose limbs must stay within 32 bits.
  template <std::size_t kCapacity, std::size_t kLevels>
  static void multiply(Sum* out, const Factor* a, const Factor* b, std::size_t n) {
    if constexpr (kLevels > 0 && kCapacity >= 2 * kHeight) {
      if (n % (2 * kHeight) == 0) return by_halves<kCapacity / 2, kLevels - 1>(out, a, b, n / 2);
    }
    add_strip<true>(out, a, b, n);
    for (std::size_t i = kHeight; i < n; i += kHeight) add_strip<false>(out + i, a + i, b, n);
  }

  // The columns of a strip times n limbs, from the first that every row reaches. The last row meets
  // the limbs at `last`, and the others those at x. The body, and the triangle that follows it,
  // either add to the columns or write them.
  template <bool kBodyAdds, bool kTailAdds, class Limb>
  [[gnu::always_inline]] static void sweep(Sum* out, const Strip& strip, const Limb* x,
                                           const Limb* last, std::size_t n) {
    const auto column = [&](bool adds, std::size_t c) XTR_INLINE {
      obscure(out);
      obscure(x);
      const auto limb = [&](std::size_t k)
                            XTR_INLINE { return factor(k == kLast ? last[c] : x[c + kLast - k]); };
      // In the order of the rows, as a reduction's last digit comes late.
      Sum sum = strip[c] * limb(c);
      if (adds) sum = sum + out[c];
      repeat<kHeight>([&](std::size_t k) XTR_INLINE {
        if (k > c) sum = add_product(sum, strip[k], limb(k));
      });
      out[c] = sum;
    };
    const Sum* const end = out + (n - kLast);
    do {
      obscure(last);
      column(kBodyAdds, 0);
      ++x, ++last;
    } while (++out != end);
    --x, --last, --out;
    repeat<kLast>([&](std::size_t c) XTR_INLINE { column(kTailAdds, c + 1); });
  }

 private:
  static constexpr std::size_t kLast = kHeight - 1;

  static Factor factor(const Factor& limb) { return limb; }
  static Factor factor(const NarrowRow& limb) { return Registers::uniform(limb); }

  // Adds to the n columns that earlier strips wrote, if any did, and writes kHeight more.
  template <bool kFirst>
  [[gnu::noinline]] static void add_strip(Sum* out, const Factor* a, const Factor* b,
                                          std::size_t n) {
    Strip strip;
    repeat<kHeight>([&](std::size_t k) XTR_INLINE { strip[k] = a[k]; });
    repeat<kLast>([&](std::size_t c) XTR_INLINE {
      obscure(b);
      Sum sum = kFirst ? strip[0] * b[c] : strip[0] * b[c] + out[c];
      repeat<kLast>([&](std::size_t k) XTR_INLINE {
        if (k > 0 && k <= c) sum = add_product(sum, strip[k], b[c - k]);
      });
      out[c] = sum;
    });
    out[n + kLast] = Sum{};
    sweep<!kFirst, false>(out + kLast, strip, b, b, n);
  }

  // The middle term is a0 b0 + a1 b1 + (a0 - a1)(b1 - b0), for halves of n limbs.
  template <std::size_t kCapacity, std::size_t kLevels>
  static void by_halves(Sum* out, const Factor* a, const Factor* b, std::size_t n) {
    Factor a_difference[kCapacity];
    Factor b_difference[kCapacity];
    Sum middle[2 * kCapacity];
    in_strips<kHeight>(n, [&](std::size_t i) XTR_INLINE {
      a_difference[i] = a[i] - a[n + i];
      b_difference[i] = b[n + i] - b[i];
    });
    multiply<kCapacity, kLevels>(out, a, b, n);
    multiply<kCapacity, kLevels>(out + 2 * n, a + n, b + n, n);
    multiply<kCapacity, kLevels>(middle, a_difference, b_difference, n);
    in_strips<kHeight>(n, [&](std::size_t i) XTR_INLINE {
      const Sum shared = out[n + i] + out[2 * n + i];
      out[n + i] = shared + out[i] + middle[i];
      out[2 * n + i] = shared + out[3 * n + i] + middle[n + i];
    });
  }
};

// Eight reductions at once.
template <NarrowRegisters Registers, std::size_t kHeight, unsigned kLimbBits>
class NarrowReduction {
 public:
  using Lanes = typename Registers::Lanes;
  using Sum = typename Registers::Sum;

  // Stores a pack: x/R mod p, carried, and within 0.76p of the quotient itself. The 2n columns of
  // x, for the even and the odd lanes, are used up. They must hold n more products of carried
  // limbs.
  [[gnu::noinline]] static void reduce(const NarrowDivisor& modulus, Word* out, Sum* even,
                                       Sum* odd) {
    const std::size_t n = modulus.unshifter.size();
    Sum carries[2] = {Sum::broadcast(kCarryBias), Sum::broadcast(kCarryBias)};
    for (std::size_t i = 0; i < n; i += kHeight, even += kHeight, odd += kHeight) {
      clear_strip(modulus, even, carries[0]);
      clear_strip(modulus, odd, carries[1]);
    }
    Sum even_carry = carries[0];
    Sum odd_carry = carries[1];
    in_strips<kHeight>(n, [&](std::size_t) XTR_INLINE {
      const Sum even_column = biased(*even++) + even_carry;
      const Sum odd_column = biased(*odd++) + odd_carry;
      even_carry = shift_right(even_column, kLimbBits);
      odd_carry = shift_right(odd_column, kLimbBits);
      const Lanes low = Registers::join(even_column, odd_column);
      Lanes::store(out, (low & Lanes::broadcast(2 * kHalf - 1)) - Lanes::broadcast(kHalf));
      out += kNarrowRowWords;
    });
  }

 private:
  using Products = NarrowProducts<Registers, kHeight>;
  using Factor = typename Registers::Factor;

  // AVX2 has no signed shift of 64 bits. So a column has 2^63 added before it is shifted, which
  // leaves this much too much in its carry. A further W/2 rounds the carry to nearest.
  static constexpr Word kCarryBias = Word{1} << (63 - kLimbBits);
  static constexpr Word kHalf = Word{1} << (kLimbBits - 1);

  static Sum biased(Sum column) {
    return column + Sum::broadcast((Word{1} << 63) - kCarryBias + kHalf);
  }
  static Factor digit(Sum column) { return Registers::template centred_digit<kLimbBits>(column); }

  // Clears kHeight columns. The digit d that a column leaves moves up to the next as d (1/W mod p),
  // so only one multiplication lies between two digits. That term is W times too large to be the
  // last, so the last digit is cancelled by a multiple of p, in Montgomery's way.
  [[gnu::noinline]] static void clear_strip(const NarrowDivisor& modulus, Sum* x, Sum& carry) {
    const NarrowRow* unshifter = modulus.unshifter.data();
    const NarrowRow* p = modulus.p.data();
    typename Products::Strip digits;
    Sum column = biased(x[0]) + carry;
    repeat<kHeight - 1>([&](std::size_t c) XTR_INLINE {
      obscure(unshifter);
      Sum next = biased(x[c + 1]);
      repeat<kHeight>([&](std::size_t k) XTR_INLINE {
        if (k < c) next = add_product(next, digits[k], Registers::uniform(unshifter[c - k]));
      });
      digits[c] = digit(column);
      column = add_product(next + shift_right(column, kLimbBits), digits[c],
                           Registers::uniform(unshifter[0]));
    });
    const Factor multiple = digit(add_product(Sum::broadcast(kHalf), digit(column),
                                              Registers::uniform(modulus.negated_inverse)));
    digits[kHeight - 1] = multiple;
    carry = shift_right(add_product(column, multiple, Registers::uniform(p[0])), kLimbBits);
    Products::template sweep<true, true>(x + kHeight, digits, unshifter, p + 1,
                                         modulus.unshifter.size());
  }
};

}  // namespace xtr
