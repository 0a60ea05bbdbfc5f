// GF(p^2) with an item in each lane, and the steps of tables. As C < R/16, a sum of products below
// kC^2 reduces to less than (k/16 + 1) C.
#pragma once

#include "arith/checked.hpp"
#include "xtr/lanes/kernels.hpp"

namespace xtr::trace {

template <LaneField F>
class LaneProducts {
 public:
  static void add(const LaneModulus& modulus, Word* out, const Word* x, const Word* y) {
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      finish(modulus, out + at, F::build([&](std::size_t i) XTR_INLINE {
               return F::limb(x + at, i) + F::limb(y + at, i);
             }));
    }
  }

  static void subtract(const LaneModulus& modulus, Word* out, const Word* x, const Word* y) {
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      finish(modulus, out + at, F::build([&](std::size_t i) XTR_INLINE {
               return F::limb(x + at, i) - F::limb(y + at, i);
             }));
    }
  }

  // (x1 - x2)(y1 - y2) - xi yi. With a bias of 2C on each difference, that is below 12 C^2.
  static void multiply(const LaneModulus& modulus, Word* out, const Word* x, const Word* y) {
    const F f(modulus);
    const auto difference = [&](const Word* z) XTR_INLINE {
      return F::build([&](std::size_t i) XTR_INLINE {
        return f.bias(2, i) + F::limb(z, i) - F::limb(z + kPack, i);
      });
    };
    Columns shared;
    product(shared, F::factor(difference(x)), difference(y));
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      const Pack negated =
          F::build([&](std::size_t i) XTR_INLINE { return f.bias(2, i) - F::limb(x + at, i); });
      Pack sum;
      multiply_add(f, sum, F::factor(negated), y + at, shared, kZero);
      finish(modulus, out + at, sum);
    }
  }

  // xj (xj - 2 xi) - 2 xj, where j is the other coordinate.
  static void twice(const LaneModulus& modulus, Word* out, const Word* x) {
    const F f(modulus);
    Pack sums[2];
    for (std::size_t c = 0; c < 2; ++c) {
      const Word* own = x + c * kPack;
      const Word* other = x + (1 - c) * kPack;
      const Pack left = F::build([&](std::size_t i) XTR_INLINE {
        return f.bias(3, i) + F::limb(other, i) - F::limb(own, i) - F::limb(own, i);
      });
      multiply_add(f, sums[c], F::factor(left), other, kZero, kZero);
      sums[c] = F::build([&](std::size_t i) XTR_INLINE {
        return sums[c][i] - F::limb(other, i) - F::limb(other, i);
      });
    }
    finish(modulus, out, sums[0]);
    finish(modulus, out + kPack, sums[1]);
  }

  // zi (yi - xj - yj) + zj (xj - xi + yj) + wi. With biases of 3C, the products are below 10 C^2.
  static void cross(const LaneModulus& modulus, Word* out, const Word* x, const Word* y,
                    const Word* z, const Word* w) {
    const F f(modulus);
    Pack sums[2];
    for (std::size_t c = 0; c < 2; ++c) {
      const std::size_t own = c * kPack;
      const std::size_t other = kPack - own;
      const auto others = [&](std::size_t i)
                              XTR_INLINE { return F::limb(x + other, i) + F::limb(y + other, i); };
      Columns first;
      product(first, F::load(z + own), F::build([&](std::size_t i) XTR_INLINE {
                return f.bias(3, i) + F::limb(y + own, i) - others(i);
              }));
      const Pack left = F::build(
          [&](std::size_t i) XTR_INLINE { return f.bias(3, i) + others(i) - F::limb(x + own, i); });
      multiply_add(f, sums[c], F::factor(left), z + other, first, kZero);
      sums[c] = plus(w + own, sums[c]);
    }
    finish(modulus, out, sums[0]);
    finish(modulus, out + kPack, sums[1]);
  }

  // A row of apply() in each lane: two products and a reduction. The factor a - a^2 and the sign
  // go in first. With a bias of 3C, the products are below 26 C^2.
  static void spread_step(const LaneModulus& modulus, Word* x, const Word* entry,
                          const batch::Digits& digits) {
    const F f(modulus);
    const auto lanes = [](const LaneWords& words) XTR_INLINE { return L::of(words.data()); };
    const L negates = L::is_zero(lanes({1, 0, 1, 0, 1, 0, 1, 0}) ^ L::broadcast(*digits.negative));
    const Pack scaled = F::build([&](std::size_t i) XTR_INLINE {
      const L other = swap_pairs(F::limb(x, i));
      return f.bias(3, i) + ((F::limb(x, i) - other - other) ^ negates) - negates;
    });
    // The part of the entry from `first` on that lies `ahead` places after each lane's element.
    const auto part = [&](Word first, Word ahead) XTR_INLINE {
      const L unreduced = lanes({0, 0, 1, 1, 2, 2, 0, 0}) + L::broadcast(ahead + 3 - *digits.turn);
      const L from = permute(unreduced, lanes({0, 1, 2, 0, 1, 2, 0, 1})) + L::broadcast(first);
      return F::build([&](std::size_t i) XTR_INLINE { return permute(from, F::limb(entry, i)); });
    };
    // Each element makes the s_k that it shares with the last, and gets its other from the next.
    const L last = lanes({4, 5, 0, 1, 2, 3, 4, 5});
    Columns s[2];
    product(s[0], part(0, 1), F::build([&](std::size_t i) XTR_INLINE {
              return scaled[i] + permute(last, scaled[i]);
            }));
    F::turn(s[1], s[0]);
    alignas(64) Word right[kPack];
    F::store(right, F::factor(F::tidy(scaled)));
    Pack change;
    multiply_add(f, change, part(3, 0), right, s[0], s[1]);
    finish(modulus, x, plus(x, change));
  }

  // Twelve products and six reductions: apply() on x1 and on x2 gives y1 and y2, below 1.32 C, and
  // (a - a^2)(y1, y2) is (y1 - 2 y2, 2 y1 - y2).
  static void step(const LaneModulus& modulus, Word* x, const Word* entries, const Word* negative) {
    const F f(modulus);
    const auto m = [&](std::size_t k) XTR_INLINE { return F::load(entries + k * kPack); };
    Pack y[2][3];
    for (std::size_t c = 0; c < 2; ++c) {
      const auto part = [&](std::size_t k) XTR_INLINE { return x + k * kElement + c * kPack; };
      Columns s[3];
      for (std::size_t k = 0; k < 3; ++k) {
        product(s[k], m(k), F::build([&](std::size_t i) XTR_INLINE {
                  return F::limb(part(after(k)), i) + F::limb(part(before(k)), i);
                }));
      }
      for (std::size_t k = 0; k < 3; ++k) {
        multiply_add(f, y[c][k], m(3 + k), part(k), s[after(k)], s[before(k)]);
      }
    }
    const L positive = L::is_zero(L::of(negative));
    // `negates` is all ones or all zeros.
    const auto update = [&](Word* to, const Pack& more, const Pack& less, const L& negates) {
      finish(modulus, to, F::build([&](std::size_t i) XTR_INLINE {
               return F::limb(to, i) + ((more[i] - less[i] - less[i]) ^ negates) - negates;
             }));
    };
    for (std::size_t k = 0; k < 3; ++k, x += kElement) {
      update(x, y[0][k], y[1][k], L::is_zero(positive));
      update(x + kPack, y[1][k], y[0][k], positive);
    }
  }

 private:
  using L = typename F::Lanes;
  using Pack = typename F::Pack;
  using Columns = typename F::Columns;

  // In words.
  static constexpr std::size_t kPack = F::kPackWords;
  static constexpr std::size_t kElement = 2 * kPack;

  [[gnu::always_inline]] static Pack plus(const Word* x, const Pack& y) {
    return F::build([&](std::size_t i) XTR_INLINE { return F::limb(x, i) + y[i]; });
  }

  [[gnu::noinline]] static void product(Columns& out, const Pack& a, const Pack& b) {
    F::product(out, a, b);
  }

  [[gnu::noinline]] static void finish(const LaneModulus& modulus, Word* out, const Pack& x) {
    const Pack settled = F(modulus).settle(x);
    XTR_CHECK(F::is_below(settled, modulus.ceiling.data(), 501, 500));
    F::store(out, settled);
  }

  [[gnu::noinline]] static void multiply_add(const F& f, Pack& out, const Pack& a, const Word* b,
                                             const Columns& s, const Columns& t) {
    out = f.reduce_sum(a, F::load(b), s, t);
  }

  static constexpr Columns kZero{};
};

}  // namespace xtr::trace
