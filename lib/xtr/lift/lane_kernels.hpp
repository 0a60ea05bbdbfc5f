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

  // A loop, where unrolling would gain nothing.
  template <class Limb>
  [[gnu::always_inline]] static Pack gather(Limb make) {
    Pack x;
    repeat<N, false>([&](std::size_t i) XTR_INLINE { x[i] = make(i); });
    return x;
  }

  // From within 256 C of zero to the bound of an element.
  [[gnu::noinline]] static void finish(const F& f, Word* out, const Pack& x) {
    const Pack settled = F::carry(f.settle(x));
    XTR_CHECK(F::is_below(settled, f.modulus().ceiling, 501, 500));
    repeat<N>([&](std::size_t i) XTR_INLINE { settled[i].store(out + i * kLanes); });
  }

  // For a and b in [0, R), carried or not.
  [[gnu::noinline]] static Columns product(const Pack& a, const Pack& b) {
    Columns sum;
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { sum[i] = L{}; });
    F::add_product(sum, F::carry_factor(a), F::carry_factor(b));
    return sum;
  }

  [[gnu::noinline]] static Pack reduce(const F& f, const Columns& a, const Columns& b,
                                       const Columns& c) {
    Columns sum;
    repeat<2 * N>([&](std::size_t i) XTR_INLINE { sum[i] = a[i] + b[i] + c[i]; });
    return f.reduce(sum);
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
    const auto difference = [&](const Word* z) {
      return gather([&](std::size_t i) { return lift(i) + limb(z, i) - limb(z + kPack, i); });
    };
    const Columns shared = product(difference(x), difference(y));
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      const Columns own = product(gather([&](std::size_t i) { return lift(i) - limb(x + at, i); }),
                                  gather([&](std::size_t i) { return limb(y + at, i); }));
      finish(f, out + at, reduce(f, shared, own, kZero));
    }
  }

  // As x < R, it reduces into [0, p].
  static void canonical(const LaneModulus& modulus, Word* out, const Word* x) {
    for (const std::size_t at : {std::size_t{0}, kPack}) {
      Columns wide = kZero;
      for (std::size_t i = 0; i < N; ++i) wide[i] = limb(x + at, i);
      const Pack plain = F::carry(reduce(F(modulus), wide, kZero, kZero));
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

  // apply(), on one coordinate of three elements. Each result is below 1.32 C.
  [[gnu::noinline]] static Vector<Pack> times(const F& f, const Multiplier<Pack>& m,
                                              const Word* x) {
    const auto pair = [&](std::size_t k) {
      return product(m.shared[k], F::build([&](std::size_t i) XTR_INLINE {
                       return limb(x + after(k) * kElement, i) + limb(x + before(k) * kElement, i);
                     }));
    };
    const Vector<Columns> s = {pair(0), pair(1), pair(2)};
    const auto row = [&](std::size_t k) {
      const Pack own =
          F::build([&](std::size_t i) XTR_INLINE { return limb(x + k * kElement, i); });
      return reduce(f, product(m.own[k], own), s[after(k)], s[before(k)]);
    };
    return {row(2), row(1), row(0)};
  }

  // Twelve products and six reductions. (a - a^2)(y1, y2) is (y1 - 2 y2, 2 y1 - y2).
  static void step(const LaneModulus& modulus, Word* x, const Word* pages, std::size_t pairs,
                   const Digits& digits) {
    const F f(modulus);
    const L index = L::load(digits.index.data());
    const LaneMask positive = equal(L::load(digits.negative.data()), L{});
    const auto part = [&](std::size_t k) { return look_up(pages + k * kPack, pairs, index); };
    const Multiplier<Pack> entry = {{part(0), part(1), part(2)}, {part(3), part(4), part(5)}};
    const Vector<Pack> y1 = times(f, entry, x);
    const Vector<Pack> y2 = times(f, entry, x + kPack);
    const auto update = [&](Word* to, const Pack& plus, const Pack& minus, LaneMask adds) {
      finish(f, to, F::build([&](std::size_t i) XTR_INLINE {
               const L change = plus[i] - minus[i] - minus[i];
               return select(adds, limb(to, i) + change, limb(to, i) - change);
             }));
    };
    for (std::size_t k = 0; k < 3; ++k, x += kElement) {
      update(x, y1[k], y2[k], positive);
      update(x + kPack, y2[k], y1[k], static_cast<LaneMask>(~positive));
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
