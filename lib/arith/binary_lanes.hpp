// GF(2^n) for a modulus known at compile time, on as many elements at once as a vector has lanes.
// All of it is constant time, and every element is fully reduced.
//
// An element is sliced by words: vector i holds word i of each lane's polynomial. A lane type has
//   Vector           with ^, &, << and >> on each of its kWidth words; every kStride-th is a lane
//   Product          with ^: the 128-bit carry-less products of words, parted by low() and high()
//   product, square  which make a Product
//   funnel<s>(h, l)  the low word of (h:l) >> s
//   broadcast, load, store and is_zero; load_first and store_firsts, for the first lane alone
//   kFoldsByProduct  whether a product is cheaper than the shifts of a pentanomial
//   kCounted         whether its work goes into the tally
#pragma once

#include <algorithm>

#include "arith/binary_field.hpp"
#include "arith/checked.hpp"
#include "arith/counters.hpp"

namespace xtr {

// u^Degree + u^Highest + the other terms, the last of which is u^0.
template <std::size_t Degree, std::size_t Highest, std::size_t... Others>
struct BinaryModulus {};

template <class Lanes, class Modulus>
class BinaryLanes;

template <class LaneType, std::size_t Degree, std::size_t Highest, std::size_t... Others>
class BinaryLanes<LaneType, BinaryModulus<Degree, Highest, Others...>> {
 public:
  using Lanes = LaneType;
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t kWords = ceil_div(Degree, kWordBits);
  static_assert(Degree % 2 == 1 && kWords <= Poly::kWords);

  struct Element {
    Vector words[kWords];

    [[gnu::always_inline]] friend Element operator+(const Element& a, const Element& b) {
      return each([&](std::size_t i) { return a.words[i] ^ b.words[i]; });
    }
  };

  // The element whose word i is word(i).
  template <class Function>
  [[gnu::always_inline]] static Element each(Function word) {
    Element result;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kWords; ++i) result.words[i] = word(i);
    return result;
  }

  [[gnu::always_inline]] static Element broadcast(const Poly& a) {
    return each([&](std::size_t i) { return Lanes::broadcast(a.words[i]); });
  }

  // The polynomial in word j of the vectors.
  [[gnu::noinline]] static Poly lane(const Element& a, std::size_t j) {
    Poly result = {};
    for (std::size_t i = 0; i < kWords; ++i) {
      Word words[Lanes::kWidth];
      Lanes::store(words, a.words[i]);
      result.words[i] = words[j];
    }
    return result;
  }

  // `mask` is all ones or all zeros in each lane.
  [[gnu::always_inline]] static Element select(const Vector& mask, const Element& if_set,
                                               const Element& if_clear) {
    return each([&](std::size_t i) {
      return if_clear.words[i] ^ ((if_set.words[i] ^ if_clear.words[i]) & mask);
    });
  }

  static Vector is_zero(const Element& a) {
    Vector all = Lanes::is_zero(a.words[0]);
    for (std::size_t i = 1; i < kWords; ++i) all = all & Lanes::is_zero(a.words[i]);
    return all;
  }

  // Karatsuba's identity on every pair of words: a_i b_j + a_j b_i is (a_i + a_j)(b_i + b_j) +
  // a_i b_i + a_j b_j, so N words take N(N + 1)/2 products. The top columns come first, since the
  // reduction starts from them.
  [[gnu::always_inline]] static Element multiply_inline(const Element& a, const Element& b) {
    XTR_CHECK(is_reduced(a) && is_reduced(b));
    if constexpr (Lanes::kCounted) ++tally.multiplications;
    Product diagonal[kWords];
#pragma GCC unroll 16
    for (std::size_t i = kWords - 1; i < kWords; --i) {
      diagonal[i] = Lanes::product(a.words[i], b.words[i]);
    }

    Vector wide[2 * kWords] = {};
    Product diagonals = {};  // The sum of a_i b_i over the i that reach column k.
#pragma GCC unroll 32
    for (std::size_t k = 2 * kWords - 2; k < 2 * kWords; --k) {
      const std::size_t first = k < kWords ? 0 : k - (kWords - 1);
      diagonals = diagonals ^ diagonal[k + 1 >= kWords ? first : k + 1];
      Product column = diagonals;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kWords; ++i) {
        if (i < first || 2 * i >= k) continue;
        column = column ^ Lanes::product(a.words[i] ^ a.words[k - i], b.words[i] ^ b.words[k - i]);
      }
      wide[k] = Lanes::low(column);
      wide[k + 1] = wide[k + 1] ^ Lanes::high(column);
    }
    return reduce_product(wide);
  }

  // A square has no cross terms: it is the bits spread apart.
  [[gnu::always_inline]] static Element square_inline(const Element& a) {
    XTR_CHECK(is_reduced(a));
    if constexpr (Lanes::kCounted) ++tally.squarings;
    Vector wide[2 * kWords];
#pragma GCC unroll 16
    for (std::size_t i = kWords - 1; i < kWords; --i) {
      const Product spread = Lanes::square(a.words[i]);
      wide[2 * i] = Lanes::low(spread);
      wide[2 * i + 1] = Lanes::high(spread);
    }
    return reduce_product(wide);
  }

  [[gnu::noinline]] static Element multiply(const Element& a, const Element& b) {
    return multiply_inline(a, b);
  }
  [[gnu::noinline]] static Element square(const Element& a) { return square_inline(a); }

  // The arithmetic of one element, in the first lane.
  static Poly multiply_first(const Poly& a, const Poly& b) {
    return first_lane(multiply_inline(in_first_lane(a), in_first_lane(b)));
  }
  static Poly square_first(const Poly& a, std::size_t times) {
    Element power = in_first_lane(a);
    for (std::size_t i = 0; i < times; ++i) power = square_inline(power);
    return first_lane(power);
  }

  // An inversion is one long chain of squarings. A lane type with shorter latencies can take them
  // over, but a pentanomial's many shifts would use up the gain.
  template <class SquaringLanes = Lanes>
  static constexpr BinaryKernels kernels() {
    using Squarer = BinaryLanes<std::conditional_t<sizeof...(Others) == 1, SquaringLanes, Lanes>,
                                BinaryModulus<Degree, Highest, Others...>>;
    return {{Degree, Highest, Others...}, multiply_first, Squarer::square_first, Lanes::kCounted};
  }

 private:
  using Product = typename Lanes::Product;
  static constexpr std::size_t kTopBits = Degree % kWordBits;

  static bool is_reduced(const Element& a) {
    Word excess[Lanes::kWidth];
    Lanes::store(excess, a.words[kWords - 1] >> kTopBits);
    Word any = 0;
    for (std::size_t j = 0; j < Lanes::kWidth; j += Lanes::kStride) any |= excess[j];
    return any == 0;
  }

  // Where u^(64 kWords) reduces to a single word, a product by that folds a word of the upper half.
  [[gnu::always_inline]] static Element reduce_product(Vector (&wide)[2 * kWords]) {
    constexpr std::size_t kBits = 2 * Degree - 1;
    constexpr std::size_t kSpare = kWordBits - kTopBits;
    if constexpr (Lanes::kFoldsByProduct && kWords > 1 && kSpare + Highest < kWordBits) {
      constexpr Word kLowTerms = (Word{1} << Highest) | (... | (Word{1} << Others));
      constexpr std::size_t kUpperWords = ceil_div(kBits, kWordBits) - kWords;
      Product folded[kUpperWords];
#pragma GCC unroll 16
      for (std::size_t i = kUpperWords - 1; i < kUpperWords; --i) {
        folded[i] = Lanes::product(wide[kWords + i], Lanes::broadcast(kLowTerms << kSpare));
      }
      wide[kWords] = Vector{};
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kUpperWords; ++i) {
        wide[i] = wide[i] ^ Lanes::low(folded[i]);
        wide[i + 1] = wide[i + 1] ^ Lanes::high(folded[i]);
      }
      return reduce<std::max(kWords * kWordBits, kBits - Degree + Highest)>(wide);
    } else {
      return reduce<kBits>(wide);
    }
  }

  // Reduces a polynomial of `Bits` bits: h u^Degree is h times the lower terms. A product takes
  // two such folds, as long as Highest is at most half of Degree.
  template <std::size_t Bits>
  [[gnu::always_inline]] static Element reduce(Vector (&wide)[2 * kWords]) {
    if constexpr (Bits <= Degree) {
      return each([&](std::size_t i) { return wide[i]; });
    } else {
      constexpr std::size_t kUsed = ceil_div(Bits, kWordBits);
      constexpr std::size_t kHighWords = ceil_div(Bits - Degree, kWordBits);
      Vector high[kHighWords];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kHighWords; ++i) {
        const std::size_t j = kWords - 1 + i;
        high[i] = j + 1 < kUsed ? Lanes::template funnel<kTopBits>(wide[j + 1], wide[j])
                                : wide[j] >> kTopBits;
      }
      wide[kWords - 1] = wide[kWords - 1] & Lanes::broadcast((Word{1} << kTopBits) - 1);
#pragma GCC unroll 16
      for (std::size_t i = kWords; i < 2 * kWords; ++i) wide[i] = Vector{};
      (add_shifted<Bits - Degree, Others>(wide, high), ...);
      add_shifted<Bits - Degree, Highest>(wide, high);
      return reduce<Bits - Degree + Highest>(wide);
    }
  }

  // sum += u^Shift x, for an x of `Bits` bits.
  template <std::size_t Bits, std::size_t Shift>
  [[gnu::always_inline]] static void add_shifted(Vector* sum, const Vector* x) {
    constexpr std::size_t kSize = ceil_div(Bits, kWordBits);
    constexpr std::size_t kUp = Shift % kWordBits;
    sum += Shift / kWordBits;
    sum[0] = sum[0] ^ (x[0] << kUp);
#pragma GCC unroll 16
    for (std::size_t i = 1; i < kSize; ++i) {
      if constexpr (kUp == 0) {
        sum[i] = sum[i] ^ x[i];
      } else {
        sum[i] = sum[i] ^ Lanes::template funnel<kWordBits - kUp>(x[i], x[i - 1]);
      }
    }
    if constexpr (Bits + kUp > kSize * kWordBits) {
      sum[kSize] = sum[kSize] ^ (x[kSize - 1] >> (kWordBits - kUp));
    }
  }

  [[gnu::always_inline]] static Element in_first_lane(const Poly& a) {
    return each([&](std::size_t i) { return Lanes::load_first(a.words + i); });
  }

  // Words are stored in pairs, as Poly's addition loads them, so that the stores are forwarded.
  [[gnu::always_inline]] static Poly first_lane(const Element& a) {
    Poly result;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Poly::kWords; i += 2) {
      Lanes::store_firsts(result.words + i, i < kWords ? a.words[i] : Vector{},
                          i + 1 < kWords ? a.words[i + 1] : Vector{});
    }
    return result;
  }
};

}  // namespace xtr
