// GF(p^2) with an item in each lane. As C < R/16, a sum of products below kC^2 reduces to less than
// (k/16 + 1) C.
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
    F::product(shared, F::factor(difference(x)), difference(y));
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      const Pack negated =
          F::build([&](std::size_t i) XTR_INLINE { return f.bias(2, i) - F::limb(x + at, i); });
      Pack sum;
      multiply_add(f, sum, F::factor(negated), y + at, shared, kZero);
      finish(modulus, out + at, sum);
    }
  }

  // Twelve products and six reductions: apply() on x1 and on x2 gives y1 and y2, below 1.32 C, and
  // (a - a^2)(y1, y2) is (y1 - 2 y2, 2 y1 - y2). Each part of the entry is looked up just before
  // its products, so that memory and the multiplier work at once.
  static void step(const LaneModulus& modulus, Word* x, const Word* pages, std::size_t count,
                   const batch::Digits& digits) {
    const F f(modulus);
    const L index = L::of(digits.index);
    Pack y[2][3];
    for (std::size_t from = 0; from < 2; from += kTogether) {
      const Word* part = x + from * kPack;
      Columns s[kTogether][3];
      for (std::size_t k = 0; k < 3; ++k) {
        const Pack shared = look_up(pages, k, count, index);
        repeat<kTogether, false>([&](std::size_t c) XTR_INLINE {
          const Word* first = part + after(k) * kElement + c * kPack;
          const Word* second = part + before(k) * kElement + c * kPack;
          F::product(s[c][k], shared, F::build([&](std::size_t i) XTR_INLINE {
                       return F::limb(first, i) + F::limb(second, i);
                     }));
        });
      }
      for (std::size_t k = 0; k < 3; ++k) {
        const Pack own = look_up(pages, 3 + k, count, index);
        for (std::size_t c = 0; c < kTogether; ++c) {
          multiply_add(f, y[from + c][2 - k], own, part + k * kElement + c * kPack, s[c][after(k)],
                       s[c][before(k)]);
        }
      }
    }
    const L positive = L::is_zero(L::of(digits.negative));
    // `negates` is all ones or all zeros.
    const auto update = [&](Word* to, const Pack& plus, const Pack& minus, const L& negates) {
      finish(modulus, to, F::build([&](std::size_t i) XTR_INLINE {
               return F::limb(to, i) + ((plus[i] - minus[i] - minus[i]) ^ negates) - negates;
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
  // The coordinates that share a step's look-ups. The longest go one at a time, to spare the stack.
  static constexpr std::size_t kTogether = sizeof(Columns) < 7000 ? 2 : 1;

  [[gnu::noinline]] static void finish(const LaneModulus& modulus, Word* out, const Pack& x) {
    const Pack settled = F(modulus).settle(x);
    XTR_CHECK(F::is_below(settled, modulus.ceiling.data(), 501, 500));
    F::store(out, settled);
  }

  [[gnu::noinline]] static void multiply_add(const F& f, Pack& out, const Pack& a, const Word* b,
                                             const Columns& s, const Columns& t) {
    out = f.reduce_sum(a, F::load(b), s, t);
  }

  // One of the six parts of each lane's entry, or zeros.
  [[gnu::noinline]] static Pack look_up(const Word* pages, std::size_t part, std::size_t count,
                                        L index) {
    constexpr std::size_t kPart = batch::Scan<L>::page_words(F::kLimbs);
    Pack found;
    batch::Scan<L>::look_up(reinterpret_cast<Word*>(&found), pages + part * kPart, 6 * kPart, count,
                            F::kLimbs, index);
    return found;
  }

  static constexpr Columns kZero{};
};

}  // namespace xtr::trace
