// Products of polynomials whose coefficients are integers of L limbs. Nothing is carried or
// reduced here, and sums wrap mod 2^128: only the final columns have to fit.
#pragma once

#include <array>

#include "arith/counters.hpp"
#include "arith/unroll.hpp"
#include "arith/word.hpp"

namespace xtr::extension {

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

// Each multiplication takes n coefficients of a and of b, and writes 2n, the last of them 0.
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
  static void schoolbook(Product* out, const Factor<L>* a, const Factor<L>* b, std::size_t n) {
    for (std::size_t k = 0; k < 2 * n; ++k) {
      const std::size_t first = k < n ? 0 : k - n + 1;
      out[k] = diagonal(a + first, b + (k - first), k + 1 - 2 * first);
    }
  }

  // n (n + 1) / 2 products.
  static void schoolbook_square(Product* out, const Factor<L>* a, std::size_t n) {
    for (std::size_t k = 0; k < 2 * n; ++k) {
      const std::size_t first = k < n ? 0 : k - n + 1;
      const Product half = diagonal(a + first, a + (k - first), (k + 1) / 2 - first);
      each_column([&](std::size_t c) XTR_INLINE { out[k][c] = 2 * half[c]; });
      if (k % 2 == 0) multiply_add(out[k], out[k], a[k / 2], a[k / 2]);
    }
  }

  // With a = a0 + a1 X^h for h = ceil(n / 2), three products of half the size. For an odd n, a1 is
  // the shorter, so a0 b0 and (a0 + a1)(b0 + b1) share their leading coefficient, and the second is
  // given it as `leading`. So K(n) = 2 K(h) + K(n - h) - (n mod 2) products, which is 9, 18, 54 and
  // 147 for n = 4, 6, 12 and 22. Each level makes the limbs of the factors one bit longer.
  // `factors` and `products` are scratch: for an even n up to 28, 2n of each are enough.
  static void karatsuba(Product* out, const Factor<L>* a, const Factor<L>* b, std::size_t n,
                        Factor<L>* factors, Product* products, const Product* leading = nullptr) {
    if (n == 2) return last_levels<2>(out, a, b, leading);
    if (n == 3) return last_levels<3>(out, a, b, leading);
    const std::size_t h = (n + 1) / 2;
    const std::size_t rest = n - h;
    Factor<L>* const a_sum = factors;
    Factor<L>* const b_sum = factors + h;
    for (std::size_t i = 0; i < h; ++i) {
      a_sum[i] = i < rest ? a[i] + a[h + i] : a[i];
      b_sum[i] = i < rest ? b[i] + b[h + i] : b[i];
    }
    Product* const middle = products;
    Product* const high = out + 2 * h;
    factors += 2 * h;
    products += 2 * h;
    karatsuba(out, a, b, h, factors, products);
    karatsuba(high, a + h, b + h, rest, factors, products, leading);
    karatsuba(middle, a_sum, b_sum, h, factors, products, rest < h ? high - 2 : nullptr);

    // Adds X^h (middle - low - high), whose two halves have a difference in common.
    for (std::size_t i = 0; i < h; ++i) {
      const Product& top = h + i < 2 * rest ? high[h + i] : kZero;
      each_column([&](std::size_t c) XTR_INLINE {
        const Wide common = out[h + i][c] - high[i][c];
        out[h + i][c] = middle[i][c] - out[i][c] + common;
        high[i][c] = middle[h + i][c] - top[c] - common;
      });
    }
  }

 private:
  [[gnu::always_inline]] static void scan_inline(Product& out, const Product& start,
                                                 const Factor<L>& a, const Factor<L>& b) {
    repeat<2 * L - 1>([&](std::size_t c) XTR_INLINE {
      Wide sum = start[c];
      repeat<L>([&](std::size_t i) XTR_INLINE {
        if (i <= c && c - i < L) sum += Wide{a[i]} * b[c - i];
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

  // The sum of up[i] down[-i].
  [[gnu::always_inline]] static Product diagonal(const Factor<L>* up, const Factor<L>* down,
                                                 std::size_t count) {
    tally.products += count;
    Product sum = kZero;
    for (std::size_t i = 0; i < count; ++i) scan(sum, sum, up[i], *(down - i));
    return sum;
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
