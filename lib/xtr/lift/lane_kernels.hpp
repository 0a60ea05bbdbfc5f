// The LaneKernels, for any type of lanes. As C < R/16, a sum of products below kC^2 reduces to less
// than (k/16 + 1) C.
#pragma once

#include "arith/lane_field.hpp"
#include "xtr/lift/lanes.hpp"

namespace xtr::trace::lift {

template <LaneType L, std::size_t N>
class Kernels {
 public:
  static LaneKernels all() { return {add, subtract, multiply, canonical, step, read, write}; }

 private:
  using F = LaneField<L, N>;
  using Pack = typename F::Pack;
  using Columns = typename F::Columns;

  // In words.
  static constexpr std::size_t kPack = N * kLanes;
  static constexpr std::size_t kElement = 2 * kPack;
  static constexpr std::size_t kCell = 3 * kElement;
  static constexpr std::size_t kPage = 6 * kPack;

  static L limb(const Word* x, std::size_t i) { return L::load(x + i * kLanes); }

  [[gnu::always_inline]] static Pack load(const Word* x) {
    return F::build([&](std::size_t i) XTR_INLINE { return limb(x, i); });
  }

  // From within 256 C of zero to the bound of an element.
  [[gnu::noinline]] static void finish(const F& f, Word* out, const Pack& x) {
    const Pack settled = F::carry(f.settle(x));
    XTR_CHECK(F::is_below(settled, f.modulus().ceiling, 501, 500));
    repeat<N>([&](std::size_t i) XTR_INLINE { settled[i].store(out + i * kLanes); });
  }

  // sum = ab, for a factor a, and a b in [0, R) that need not be carried.
  [[gnu::always_inline]] static void product(Columns& sum, const Pack& a, const Pack& b) {
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { sum[i] = L{}; });
    F::add_product(sum, F::carry_factor(b), a);
  }

  // out = (ab + s + t)/R, for factors a and b.
  [[gnu::noinline]] static void multiply_add(const F& f, Pack& out, const Pack& a, const Word* b,
                                             const Columns& s, const Columns& t) {
    Columns sum;
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { sum[i] = s[i] + t[i]; });
    F::add_product(sum, load(b), a);
    out = f.reduce(sum);
  }

  static void add(const LaneModulus& modulus, Word* out, const Word* x, const Word* y) {
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      finish(F(modulus), out + at,
             F::build([&](std::size_t i) XTR_INLINE { return limb(x + at, i) + limb(y + at, i); }));
    }
  }

  static void subtract(const LaneModulus& modulus, Word* out, const Word* x, const Word* y) {
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      finish(F(modulus), out + at,
             F::build([&](std::size_t i) XTR_INLINE { return limb(x + at, i) - limb(y + at, i); }));
    }
  }

  // (x1 - x2)(y1 - y2) - xi yi. With 2C added to each difference, that is below 12 C^2.
  static void multiply(const LaneModulus& modulus, Word* out, const Word* x, const Word* y) {
    const F f(modulus);
    const auto lift = [&](std::size_t i) { return L::broadcast(2 * modulus.ceiling[i]); };
    const auto difference = [&](const Word* z) XTR_INLINE {
      return F::build([&](std::size_t i)
                          XTR_INLINE { return lift(i) + limb(z, i) - limb(z + kPack, i); });
    };
    Columns shared;
    product(shared, F::carry_factor(difference(x)), difference(y));
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      const Pack negated =
          F::build([&](std::size_t i) XTR_INLINE { return lift(i) - limb(x + at, i); });
      Pack sum;
      multiply_add(f, sum, F::carry_factor(negated), y + at, shared, kZero);
      finish(f, out + at, sum);
    }
  }

  // As x < R, it reduces into [0, p].
  static void canonical(const LaneModulus& modulus, Word* out, const Word* x) {
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      Pack plain;
      multiply_add(F(modulus), plain, {L::broadcast(1)}, x + at, kZero, kZero);
      plain = F::carry(plain);
      LaneMask is_p = 0xff;
      for (std::size_t i = 0; i < N; ++i) is_p &= equal(plain[i], L::broadcast(modulus.p[i]));
      for (std::size_t i = 0; i < N; ++i) select(is_p, L{}, plain[i]).store(out + at + i * kLanes);
    }
  }

  // One of the six parts of each lane's entry, or zeros.
  [[gnu::noinline]] static Pack look_up(const Word* part, std::size_t pairs, L index) {
    Pack found = F::build([](std::size_t) XTR_INLINE { return L{}; });
    for (std::size_t pair = 0; pair < pairs; ++pair, part += 2 * kPage) {
      const LaneMask here = equal(shift_right_signed(index, 4), L::broadcast(pair));
      repeat<N>([&](std::size_t i) XTR_INLINE {
        found[i] = select(here, permute(index, limb(part, i), limb(part + kPage, i)), found[i]);
      });
    }
    return found;
  }

  // Twelve products and six reductions: apply() on x1 and on x2 gives y1 and y2, below 1.32 C, and
  // (a - a^2)(y1, y2) is (y1 - 2 y2, 2 y1 - y2). Each part of the entry is looked up just before
  // its products, so that memory and the multiplier work at once.
  static void step(const LaneModulus& modulus, Word* x, const Word* pages, std::size_t pairs,
                   const Digits& digits) {
    const F f(modulus);
    const L index = L::load(digits.index.data());
    std::array<Vector<Columns>, 2> s;
    for (std::size_t k = 0; k < 3; ++k) {
      const Pack shared = look_up(pages + k * kPack, pairs, index);
      repeat<2, false>([&](std::size_t c) XTR_INLINE {
        const Word* first = x + after(k) * kElement + c * kPack;
        const Word* second = x + before(k) * kElement + c * kPack;
        product(s[c][k], shared, F::build([&](std::size_t i) XTR_INLINE {
                  return limb(first, i) + limb(second, i);
                }));
      });
    }
    std::array<Vector<Pack>, 2> y;
    for (std::size_t k = 0; k < 3; ++k) {
      const Pack own = look_up(pages + (3 + k) * kPack, pairs, index);
      for (std::size_t c = 0; c < 2; ++c) {
        multiply_add(f, y[c][2 - k], own, x + k * kElement + c * kPack, s[c][after(k)],
                     s[c][before(k)]);
      }
    }
    const LaneMask positive = equal(L::load(digits.negative.data()), L{});
    const auto update = [&](Word* to, const Pack& plus, const Pack& minus, LaneMask adds) {
      finish(f, to, F::build([&](std::size_t i) XTR_INLINE {
               const L change = plus[i] - minus[i] - minus[i];
               return select(adds, limb(to, i) + change, limb(to, i) - change);
             }));
    };
    for (std::size_t k = 0; k < 3; ++k, x += kElement) {
      update(x, y[0][k], y[1][k], positive);
      update(x + kPack, y[1][k], y[0][k], static_cast<LaneMask>(~positive));
    }
  }

  static void copy_where(LaneMask lanes, Word* to, const Word* from) {
    for (std::size_t at = 0; at < kCell; at += kLanes) {
      select(lanes, L::load(from + at), L::load(to + at)).store(to + at);
    }
  }

  static void read(Word* x, const Word* cells, std::size_t count, const Word* indices) {
    for (std::size_t i = 0; i < count; ++i) {
      copy_where(equal(L::load(indices), L::broadcast(i)), x, cells + i * kCell);
    }
  }

  static void write(Word* cells, const Word* x, std::size_t count, const Word* indices) {
    for (std::size_t i = 0; i < count; ++i) {
      copy_where(equal(L::load(indices), L::broadcast(i)), cells + i * kCell, x);
    }
  }

  static constexpr Columns kZero{};
};

}  // namespace xtr::trace::lift
