// The kernels of wide_ring.hpp on WideLanes. All are constant time, and `out` may be an
// operand of a product.
#pragma once

#include "modp/wide_ring.hpp"

namespace xtr::modp {

template <WideLanes L>
class WideKernels {
 public:
  static VectorKernels all() {
    return {multiply_spread, multiply_lanes, batch::LaneScans::on<L>()};
  }

 private:
  static constexpr std::size_t kStrip = kStripLimbs;
  using Strip = L[kStrip];

  static L load(const Word* cell, std::size_t vector) { return L::load(cell + vector * kLanes); }
  static L carry_of(const L& column) { return shift_right_signed(column, kWideLimbBits); }

  // One product, a limb of b at a time: add a b[i] and u p, and move every column down a lane.
  // The next u hangs on the lowest column, so that one is also followed in a general register,
  // where the answer comes sooner. The high halves are summed apart, off that path.
  template <std::size_t kVectors>
  static void multiply_in(const VectorModulus& modulus, Word* out, const Word* a, const Word* b) {
    constexpr std::size_t kSpare = kWordBits - kWideLimbBits;
    const auto low = [](Word x, Word y) { return (x * y) & kWideLimbMask; };
    const auto high = [](Word x, Word y) { return static_cast<Word>(Wide{x << kSpare} * y >> 64); };
    constexpr Word kNextLanes[kLanes] = {1, 2, 3, 4, 5, 6, 7, 8};
    const L next_lanes = L::load(kNextLanes);
    const Word* p = modulus.p;

    L sum[kVectors + 1] = {};
    L b_now = L::broadcast(b[0]);
    repeat<kVectors>([&](std::size_t v)
                         XTR_INLINE { sum[v] = add_low_product(L{}, load(a, v), b_now); });
    Word lowest = low(a[0], b[0]);
    for (std::size_t i = 0; i < modulus.limbs; ++i) {
      const Word following = i + 1 < modulus.limbs ? b[i + 1] : 0;
      const Word u = lowest * modulus.negated_inverse;  // Only its low 52 bits are read.
      Word columns[kLanes];
      L::store(columns, sum[0]);
      lowest = ((lowest + kWideLimbMask) >> kWideLimbBits) + columns[1] + high(b[i], a[0]) +
               low(following, a[0]) + low(u, p[1]) + high(u, p[0]);

      const L b_next = L::broadcast(following);
      const L us = L::broadcast(u);
      sum[0] = add_low_product(sum[0], load(p, 0), us);
      repeat<kVectors>([&](std::size_t v) XTR_INLINE {
        if (v + 1 < kVectors) sum[v + 1] = add_low_product(sum[v + 1], load(p, v + 1), us);
        L rest = add_high_product(L{}, load(a, v), b_now);
        rest = add_low_product(rest, load(a, v), b_next);
        sum[v] = permute(next_lanes, sum[v], sum[v + 1]) + add_high_product(rest, load(p, v), us);
      });
      b_now = b_next;
    }

    repeat<kVectors>([&](std::size_t v) XTR_INLINE { L::store(out + v * kLanes, sum[v]); });
    for (std::size_t i = 0; i + 1 < modulus.limbs; ++i) {
      out[i] = lowest & kWideLimbMask;
      lowest = (lowest >> kWideLimbBits) + out[i + 1];
    }
    out[modulus.limbs - 1] = lowest;
  }

  static void multiply_spread(const VectorModulus& modulus, Word* out, const Word* a,
                              const Word* b) {
    with_size(SpreadVectors(), modulus.spread_words / kLanes,
              []<std::size_t kVectors>() { return &multiply_in<kVectors>; })(modulus, out, a, b);
  }

  // Adds x times the strip `factor` to a ring of columns whose lowest is at `at`. That one is then
  // complete: it is returned, and `incoming` takes its place as the highest.
  [[gnu::always_inline]] static L advance(Strip& ring, std::size_t at, const Strip& factor,
                                          const L& x, const L& incoming) {
    repeat<kStrip>([&](std::size_t k) XTR_INLINE {
      L& column = ring[(at + k) % kStrip];
      column = add_low_product(column, factor[k], x);
    });
    const L complete = ring[at];
    ring[at] = incoming;
    repeat<kStrip>([&](std::size_t k) XTR_INLINE {
      L& column = ring[(at + k + 1) % kStrip];
      column = add_high_product(column, factor[k], x);
    });
    return complete;
  }

  // Eight products. A strip of a, and then the strip of u that cancels as many columns, stays in
  // registers while b, and then p, goes by: so there are 20 multiplications to each store.
  static void multiply_lanes(const VectorModulus& modulus, Word* out, const Word* a,
                             const Word* b) {
    const std::size_t n = modulus.limbs;
    const L inverse = L::broadcast(modulus.negated_inverse);
    L t[kMaxLimbs + kStrip];
    for (std::size_t i = 0; i < n + kStrip; ++i) t[i] = L{};
    for (std::size_t first = 0; first < n; first += kStrip) {
      Strip factor;
      Strip ring;
      repeat<kStrip>([&](std::size_t k) XTR_INLINE {
        factor[k] = load(a, first + k);
        ring[k] = t[k];
      });
      for (std::size_t j = 0; j < n; j += kStrip) {
        repeat<kStrip>([&](std::size_t k) XTR_INLINE {
          t[j + k] = advance(ring, k, factor, load(b, j + k), t[j + k + kStrip]);
        });
      }
      Strip u;
      repeat<kStrip>([&](std::size_t k) XTR_INLINE {
        t[n + k] = ring[k];
        ring[k] = t[k];
        factor[k] = L::broadcast(modulus.p[k]);
      });
      repeat<kStrip>([&](std::size_t k) XTR_INLINE {
        u[k] = add_low_product(L{}, ring[k], inverse);
        const L cancelled = advance(ring, k, factor, u[k], t[k + kStrip]);
        ring[(k + 1) % kStrip] = ring[(k + 1) % kStrip] + carry_of(cancelled);
      });
      for (std::size_t j = kStrip; j < n; j += kStrip) {
        repeat<kStrip>([&](std::size_t k) XTR_INLINE {
          t[j + k - kStrip] =
              advance(ring, k, u, L::broadcast(modulus.p[j + k]), t[j + k + kStrip]);
        });
      }
      repeat<kStrip>([&](std::size_t k) XTR_INLINE {
        t[n - kStrip + k] = ring[k];
        t[n + k] = L{};
      });
    }
    L carry{};
    for (std::size_t i = 0; i < n; ++i) {
      const L column = t[i] + carry;
      L::store(out + i * kLanes, column & L::broadcast(kWideLimbMask));
      carry = carry_of(column);
    }
  }
};

}  // namespace xtr::modp
