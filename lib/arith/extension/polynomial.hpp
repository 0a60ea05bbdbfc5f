// Products of polynomials whose coefficients are integers of L limbs. Nothing is carried or
// reduced here. Limbs are signed, and sums wrap mod 2^128: only the final columns have to fit.
#pragma once

#include <array>

#include "arith/checked.hpp"
#include "arith/counters.hpp"
#include "arith/unroll.hpp"
#include "arith/word.hpp"

namespace xtr::extension {

// Of two limbs within 2^62 of zero: one of 56 bits, after five levels of Karatsuba's sums.
inline Wide signed_product(Word a, Word b) {
  XTR_CHECK(((a + (Word{1} << 62)) | (b + (Word{1} << 62))) >> 63 == 0);
  return static_cast<Wide>(SignedWide{static_cast<std::int64_t>(a)} * static_cast<std::int64_t>(b));
}

template <std::size_t L>
struct Factor : std::array<Word, L> {
  [[gnu::always_inline]] friend Factor operator+(Factor a, const Factor& b) {
    repeat<L>([&](std::size_t i) XTR_INLINE { a[i] += b[i]; });
    return a;
  }
  [[gnu::always_inline]] friend Factor operator-(Factor a, const Factor& b) {
    repeat<L>([&](std::size_t i) XTR_INLINE { a[i] -= b[i]; });
    return a;
  }
};

// As a template's argument, a size that is known only at run time.
constexpr std::size_t kAnySize = 0;

// Each multiplication takes n coefficients of each factor, and writes 2n, the last of them 0. It is
// straight code if n is also given as N.
template <std::size_t L>
class Polynomials {
 public:
  using Product = std::array<Wide, 2 * L - 1>;
  static constexpr Product kZero{};

  template <class Body>
  [[gnu::always_inline]] static void each_column(Body body) {
    repeat<2 * L - 1, (L <= 4)>(body);
  }

  // out = start + ab.
  [[gnu::always_inline]] static void multiply_add(Product& out, const Product& start,
                                                  const Factor<L>& a, const Factor<L>& b) {
    ++tally.products;
    scan(out, start, a, b);
  }

  // n^2 products.
  template <std::size_t N>
  static void schoolbook(Product* out, const Factor<L>* a, const Factor<L>* b, std::size_t n) {
    convolve<N>(out, a, n, [&](std::size_t /*i*/, std::size_t j) XTR_INLINE { return b[j]; });
  }

  // n (n + 1) / 2 products.
  template <std::size_t N>
  static void schoolbook_square(Product* out, const Factor<L>* a, std::size_t size) {
    const std::size_t n = N != kAnySize ? N : size;
    each<N>(2 * n, [&](std::size_t k) XTR_INLINE {
      const Product half = dot<N>(a, k < n ? 0 : k - n + 1, (k + 1) / 2,
                                  [&](std::size_t i) XTR_INLINE { return a[k - i]; });
      each_column([&](std::size_t c) XTR_INLINE { out[k][c] = 2 * half[c]; });
      if (k % 2 == 0) multiply_add(out[k], out[k], a[k / 2], a[k / 2]);
    });
  }

  // The even terms of a times one factor, and its odd terms times another: n^2 products.
  template <std::size_t N>
  static void schoolbook_by_parity(Product* out, const Factor<L>* a, const Factor<L>* for_even,
                                   const Factor<L>* for_odd, std::size_t n) {
    convolve<N>(out, a, n, [&](std::size_t i, std::size_t j) XTR_INLINE {
      return (i % 2 == 0 ? for_even : for_odd)[j];
    });
  }

  // A matrix times the vector a, with n results: n^2 products.
  template <std::size_t N, class Entry>
  [[gnu::always_inline]] static void transform(Product* out, const Factor<L>* a, std::size_t n,
                                               Entry entry) {
    for (std::size_t k = 0; k < n; ++k) {
      out[k] = dot<N>(a, 0, n, [&](std::size_t i) XTR_INLINE { return entry(k, i); });
    }
  }

  // With a = a0 + a1 X^h for h = ceil(n / 2), three products of half the size. For an odd n, a1 is
  // the shorter, so a0 b0 and (a0 + a1)(b0 + b1) share their leading coefficient, and the second is
  // given it as `leading`. So K(n) = 2 K(h) + K(n - h) - (n mod 2) products, which is 9, 18, 54 and
  // 147 for n = 4, 6, 12 and 22. Each level makes the limbs of the factors one bit longer.
  // `factors` and `products` are scratch: for an even n up to 28, 2n of each are enough.
  template <std::size_t N>
  static void karatsuba(Product* out, const Factor<L>* a, const Factor<L>* b, std::size_t size,
                        Factor<L>* factors, Product* products, const Product* leading = nullptr) {
    const std::size_t n = N != kAnySize ? N : size;
    if (n == 2) return last_levels<2>(out, a, b, leading);
    if (n == 3) return last_levels<3>(out, a, b, leading);
    const std::size_t h = (n + 1) / 2;
    const std::size_t rest = n - h;
    Factor<L>* const a_sum = factors;
    Factor<L>* const b_sum = factors + h;
    each<N>(h, [&](std::size_t i) XTR_INLINE {
      a_sum[i] = i < rest ? a[i] + a[h + i] : a[i];
      b_sum[i] = i < rest ? b[i] + b[h + i] : b[i];
    });
    Product* const middle = products;
    Product* const high = out + 2 * h;
    factors += 2 * h;
    products += 2 * h;
    karatsuba<(N + 1) / 2>(out, a, b, h, factors, products);
    karatsuba<N / 2>(high, a + h, b + h, rest, factors, products, leading);
    karatsuba<(N + 1) / 2>(middle, a_sum, b_sum, h, factors, products,
                           rest < h ? high - 2 : nullptr);

    // Adds X^h (middle - low - high), whose two halves have a difference in common.
    each<N>(h, [&](std::size_t i) XTR_INLINE {
      const Product& top = h + i < 2 * rest ? high[h + i] : kZero;
      each_column([&](std::size_t c) XTR_INLINE {
        const Wide common = out[h + i][c] - high[i][c];
        out[h + i][c] = middle[i][c] - out[i][c] + common;
        high[i][c] = middle[h + i][c] - top[c] - common;
      });
    });
  }

 private:
  template <std::size_t N, class Body>
  [[gnu::always_inline]] static void each(std::size_t count, Body body) {
    if constexpr (N == kAnySize) {
      for (std::size_t i = 0; i < count; ++i) body(i);
    } else {
      repeat<2 * N>([&](std::size_t i) XTR_INLINE {
        if (i < count) body(i);
      });
    }
  }

  [[gnu::always_inline]] static void scan_inline(Product& out, const Product& start,
                                                 const Factor<L>& a, const Factor<L>& b) {
    repeat<2 * L - 1>([&](std::size_t c) XTR_INLINE {
      Wide sum = start[c];
      repeat<L>([&](std::size_t i) XTR_INLINE {
        if (i <= c && c - i < L) sum += signed_product(a[i], b[c - i]);
      });
      out[c] = sum;
    });
  }
  [[gnu::noinline]] static void scan_apart(Product& out, const Product& start, const Factor<L>& a,
                                           const Factor<L>& b) {
    scan_inline(out, start, a, b);
  }
  [[gnu::always_inline]] static void scan(Product& out, const Product& start, const Factor<L>& a,
                                          const Factor<L>& b) {
    if constexpr (L <= 3) {
      scan_inline(out, start, a, b);
    } else {
      scan_apart(out, start, a, b);
    }
  }

  // The sum of a[i] other(i), for i in [first, end).
  template <std::size_t N, class Other>
  [[gnu::always_inline]] static Product dot(const Factor<L>* a, std::size_t first, std::size_t end,
                                            Other other) {
    tally.products += end - first;
    Product sum = kZero;
    each<N>(end - first,
            [&](std::size_t i) XTR_INLINE { scan(sum, sum, a[first + i], other(first + i)); });
    return sum;
  }

  // out[k] is the sum of a[i] other(i, j), for i + j = k.
  template <std::size_t N, class Other>
  [[gnu::always_inline]] static void convolve(Product* out, const Factor<L>* a, std::size_t size,
                                              Other other) {
    const std::size_t n = N != kAnySize ? N : size;
    each<N>(2 * n, [&](std::size_t k) XTR_INLINE {
      out[k] = dot<N>(a, k < n ? 0 : k - n + 1, k < n ? k + 1 : n,
                      [&](std::size_t i) XTR_INLINE { return other(i, k - i); });
    });
  }

  // The recursion written out, for N = 2 and 3.
  template <std::size_t N>
  static void last_levels(Product* out, const Factor<L>* a, const Factor<L>* b,
                          const Product* leading) {
    repeat<N>([&](std::size_t i) XTR_INLINE {
      if (i == N - 1 && leading != nullptr) {
        out[2 * i] = *leading;
      } else {
        multiply_add(out[2 * i], kZero, a[i], b[i]);
      }
    });
    each_column([&](std::size_t c) XTR_INLINE {
      out[1][c] = -out[0][c] - out[2][c];
      if constexpr (N == 3) {
        out[3][c] = -out[2][c] - out[4][c];
        out[2][c] -= out[0][c] + out[4][c];
      }
      out[2 * N - 1][c] = 0;
    });
    repeat<2 * N - 3>([&](std::size_t pair) XTR_INLINE {
      const std::size_t i = pair / 2;
      const std::size_t j = pair + 1 - i;
      multiply_add(out[i + j], out[i + j], a[i] + a[j], b[i] + b[j]);
    });
  }
};

}  // namespace xtr::extension
