// GF(p^2m) with a coefficient in each lane, for L limbs and V vectors a row.
//
// Multiplication is schoolbook: one factor's coefficients are broadcast in turn, and the other
// factor is permuted to match, so the product comes out at the field's degree. Under the all-one
// polynomial that is a cyclic convolution of length 2m + 1, and the lanes past the degree all
// gather the coefficient of 1. Reduction is Montgomery's, once for a whole sum.
#pragma once

#include <array>

#include "arith/checked.hpp"
#include "arith/extension/kernels.hpp"
#include "arith/lanes/wide_lanes.hpp"

namespace xtr::extension {

template <WideLanes Lanes, std::size_t L, std::size_t V>
class Vector {
 public:
  static void add(const Shape& shape, Word* out, const Word* x, const Word* y) {
    for (std::size_t v = 0; v < V; ++v) store(shape, out, v, sum(shape, load(x, v), load(y, v)));
  }

  static void subtract(const Shape& shape, Word* out, const Word* x, const Word* y) {
    for (std::size_t v = 0; v < V; ++v) {
      store(shape, out, v, lift(minus(load(x, v), load(y, v)), modulus(shape)));
    }
  }

  static void conjugate(const Shape& shape, Word* out, const Word* x) {
    const Element result = conjugate_of(shape, load(x));
#pragma GCC unroll 12
    for (std::size_t v = 0; v < V; ++v) store(shape, out, v, result[v]);
  }

  [[gnu::noinline]] static void multiply_columns(const Shape& shape, Word* out, const Word* x,
                                                 const Word* y) {
    for (std::size_t v = 0; v < V; ++v) {
      Columns columns{};
      add_product(columns, load(x, v), load(y, v));
      store(shape, out, v, lift(minus(montgomery(shape, columns), modulus(shape)), modulus(shape)));
    }
  }

  static void multiply(const Shape& shape, Word* out, const Word* x, const Word* y) {
    const Element factor = load(y);
    convolve(shape, out, x, Element{}, [&](std::size_t j, std::size_t v) XTR_INLINE {
      return gather(factor, move(shape, j, v));
    });
  }

  static void twice(const Shape& shape, Word* out, const Word* x) {
    const Element factor = load(x);
    const Element mirror = conjugate_of(shape, factor);
    const Element addend = each_vector([&](std::size_t v) XTR_INLINE {
      return minus(modulus(shape), sum(shape, mirror[v], mirror[v]));
    });
    convolve(shape, out, x, addend, [&](std::size_t j, std::size_t v) XTR_INLINE {
      return gather(factor, move(shape, j, v));
    });
  }

  // Each coefficient of z, that of X^e, multiplies x X^e - y X'^e. So this costs no more products
  // than one multiplication: Han et al., Lemma 3.
  static void cross(const Shape& shape, Word* out, const Word* x, const Word* y, const Word* z,
                    const Word* w) {
    const Element first = load(x);
    const Element second = load(y);
    const Element even =
        each_vector([&](std::size_t v) XTR_INLINE { return minus(modulus(shape), second[v]); });
    const Element odd =
        each_vector([&](std::size_t v) XTR_INLINE { return shape.all_one ? even[v] : second[v]; });
    convolve(shape, out, z, load(w), [&](std::size_t j, std::size_t v) XTR_INLINE {
      const Lanes mirror = move(shape, shape.all_one ? shape.degree - 1 - j : j, v);
      return carry(plus(gather(first, move(shape, j, v)),
                        j % 2 == 0 ? gather(even, mirror) : gather(odd, mirror)));
    });
  }

  static void select(const Shape& /*shape*/, Word* out, Word mask, const Word* x, const Word* y) {
    const Lanes choice = Lanes::broadcast(mask);
#pragma GCC unroll 12
    for (std::size_t i = 0; i < L * kStride; i += kLanes) {
      Lanes::store(out + i, blend(choice, Lanes::load(x + i), Lanes::load(y + i)));
    }
  }

 private:
  static constexpr std::size_t kStride = V * kLanes;
  using Limbs = std::array<Lanes, L>;  // Eight coefficients, in two's complement.
  using Element = std::array<Limbs, V>;
  // A column takes at most 29 * 2L halves of products, so it stays below 2^60.
  using Columns = std::array<Lanes, 2 * L>;

  template <class Limb>
  [[gnu::always_inline]] static Limbs each_limb(Limb limb) {
    Limbs x;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < L; ++i) x[i] = limb(i);
    return x;
  }

  template <class Part>
  [[gnu::always_inline]] static Element each_vector(Part part) {
    Element x;
    repeat<V>([&](std::size_t v) XTR_INLINE { x[v] = part(v); });
    return x;
  }

  [[gnu::always_inline]] static Limbs modulus(const Shape& shape) {
    return each_limb([&](std::size_t i) XTR_INLINE { return Lanes::broadcast(shape.p[i]); });
  }
  [[gnu::always_inline]] static Limbs load(const Word* x, std::size_t v) {
    return each_limb([&](std::size_t i)
                         XTR_INLINE { return Lanes::load(x + i * kStride + v * kLanes); });
  }
  [[gnu::always_inline]] static Limbs broadcast(const Word* x, std::size_t k) {
    return each_limb([&](std::size_t i)
                         XTR_INLINE { return Lanes::broadcast(x[i * kStride + k]); });
  }
  [[gnu::always_inline]] static Element load(const Word* x) {
    return each_vector([&](std::size_t v) XTR_INLINE { return load(x, v); });
  }
  [[gnu::always_inline]] static void store(const Shape& shape, Word* out, std::size_t v,
                                           const Limbs& x) {
    XTR_CHECK(is_within(sign_of(x[L - 1]), 0, 0) &&
              is_within(sign_of(carry(minus(x, modulus(shape)))[L - 1]), ~Word{0}, ~Word{0}));
#pragma GCC unroll 12
    for (std::size_t i = 0; i < L; ++i) Lanes::store(out + i * kStride + v * kLanes, x[i]);
  }

  [[gnu::always_inline]] static Limbs plus(const Limbs& a, const Limbs& b) {
    return each_limb([&](std::size_t i) XTR_INLINE { return a[i] + b[i]; });
  }
  [[gnu::always_inline]] static Limbs minus(const Limbs& a, const Limbs& b) {
    return each_limb([&](std::size_t i) XTR_INLINE { return a[i] - b[i]; });
  }

  static Lanes sign_of(const Lanes& x) { return shift_right_signed(x, kWordBits - 1); }
  static Lanes blend(const Lanes& mask, const Lanes& if_set, const Lanes& if_clear) {
    return if_clear ^ (mask & (if_set ^ if_clear));
  }
  [[gnu::always_inline]] static Limbs select_by_sign(const Lanes& sign, const Limbs& if_negative,
                                                     const Limbs& otherwise) {
    const Lanes mask = sign_of(sign);
    return each_limb([&](std::size_t i)
                         XTR_INLINE { return blend(mask, if_negative[i], otherwise[i]); });
  }

  [[gnu::always_inline]] static Limbs carry(Limbs x) {
#pragma GCC unroll 12
    for (std::size_t i = 0; i + 1 < L; ++i) {
      x[i + 1] = x[i + 1] + shift_right_signed(x[i], kWideLimbBits);
      x[i] = x[i] & Lanes::broadcast(kWideLimbMask);
    }
    return x;
  }

  // x, plus `step` where it is negative, carried.
  [[gnu::always_inline]] static Limbs lift(const Limbs& x, const Limbs& step) {
    const Limbs carried = carry(x);
    return select_by_sign(carried[L - 1], carry(plus(x, step)), carried);
  }

  [[gnu::always_inline]] static Limbs sum(const Shape& shape, const Limbs& a, const Limbs& b) {
    return lift(minus(plus(a, b), modulus(shape)), modulus(shape));
  }

  [[gnu::always_inline]] static Lanes move(const Shape& shape, std::size_t row, std::size_t v) {
    return Lanes::load(shape.moves + row * kStride + v * kLanes);
  }

  // The coefficients of x in these columns. A permutation reaches two vectors, so with more, bit 4
  // of the column chooses between two permutations.
  [[gnu::always_inline]] static Limbs gather(const Element& x, const Lanes& columns) {
    const auto from = [&](std::size_t v) XTR_INLINE {
      return each_limb([&](std::size_t i) XTR_INLINE {
        return v + 1 < V ? permute(columns, x[v][i], x[(v + 1) % V][i]) : permute(columns, x[v][i]);
      });
    };
    if constexpr (V <= 2) {
      return from(0);
    } else {
      return select_by_sign(shift_left(columns, Lanes::broadcast(kWordBits - 5)), from(2), from(0));
    }
  }

  [[gnu::always_inline]] static Element conjugate_of(const Shape& shape, const Element& x) {
    return each_vector([&](std::size_t v) XTR_INLINE {
      const Lanes columns = move(shape, shape.degree, v);
      return shape.all_one ? gather(x, columns)
                           : select_by_sign(columns, lift(minus({}, x[v]), modulus(shape)), x[v]);
    });
  }

  // Whether every lane of every part is in [0, 2^bits).
  template <class Parts>
  [[gnu::always_inline]] static bool fit(const Parts& parts, unsigned bits) {
    bool all = true;
    for (const Lanes& x : parts) all = all && is_within(shift_right_signed(x, bits), 0, 0);
    return all;
  }

  [[gnu::always_inline]] static void add_product(Columns& t, const Limbs& a, const Limbs& b) {
    XTR_CHECK(fit(a, kWideLimbBits) && fit(b, kWideLimbBits) && fit(t, 60));
#pragma GCC unroll 12
    for (std::size_t i = 0; i < L; ++i) {
#pragma GCC unroll 12
      for (std::size_t j = 0; j < L; ++j) {
        t[i + j] = add_low_product(t[i + j], a[i], b[j]);
        t[i + j + 1] = add_high_product(t[i + j + 1], a[i], b[j]);
      }
    }
  }

  // (t + kp) / R for the k in [0, R) that makes it whole. Not carried.
  [[gnu::always_inline]] static Limbs montgomery(const Shape& shape, Columns t) {
    const Limbs p = modulus(shape);
#pragma GCC unroll 12
    for (std::size_t i = 0; i < L; ++i) {
      const Lanes k = add_low_product(Lanes{}, t[i], Lanes::broadcast(shape.negated_inverse));
#pragma GCC unroll 12
      for (std::size_t j = 0; j < L; ++j) {
        t[i + j] = add_low_product(t[i + j], k, p[j]);
        t[i + j + 1] = add_high_product(t[i + j + 1], k, p[j]);
      }
      t[i + 1] = t[i + 1] + shift_right_signed(t[i], kWideLimbBits);
    }
    return each_limb([&](std::size_t i) XTR_INLINE { return t[L + i]; });
  }

  // An addend in [0, p], plus the sum over j of a's coefficient j times row(j, v), which is carried
  // and at most 2p. Even less the coefficient of 1, a lane is then within 56 p^2 < Rp/2 of zero,
  // and reduces into (-p/2, 3p/2).
  template <class Row>
  [[gnu::always_inline]] static void convolve(const Shape& shape, Word* out, const Word* a,
                                              const Element& addend, Row row) {
    alignas(64) Word wrapped[L * kStride];
    if (!shape.all_one) multiply_columns(shape, wrapped, a, shape.w);
    // With few limbs and vectors, a second set of sums keeps the multipliers from waiting.
    constexpr std::size_t kSets = L * V <= 2 ? 2 : 1;
    std::array<Columns, kSets * V> sums{};
    for (std::size_t pair = 0; pair < shape.degree / 2; ++pair) {
      repeat<2 * V>([&](std::size_t i) XTR_INLINE {
        const std::size_t j = 2 * pair + i / V;
        Limbs factor = broadcast(a, j);
        if (!shape.all_one) [[unlikely]] {
          factor = select_by_sign(move(shape, j, i % V), broadcast(wrapped, j), factor);
        }
        add_product(sums[i % sums.size()], factor, row(j, i % V));
      });
    }
    repeat<2 * L * V>([&](std::size_t i) XTR_INLINE {
      if constexpr (kSets == 2) sums[i % V][i / V] = sums[i % V][i / V] + sums[V + i % V][i / V];
    });

    Columns ones{};
#pragma GCC unroll 12
    for (std::size_t i = 0; i < 2 * L; ++i) {
      if (shape.all_one) ones[i] = permute(Lanes::broadcast(kLanes - 1), sums[V - 1][i]);
    }
    const Limbs p = modulus(shape);
#pragma GCC unroll 12
    for (std::size_t v = 0; v < V; ++v) {
#pragma GCC unroll 12
      for (std::size_t i = 0; i < 2 * L; ++i) sums[v][i] = sums[v][i] - ones[i];
      const Limbs near = plus(montgomery(shape, sums[v]), minus(addend[v], p));  // In (-2p, 2p).
      store(shape, out, v, lift(minus(lift(near, plus(p, p)), p), p));
    }
  }
};

template <class Lanes, std::size_t L, std::size_t V, class K = Vector<Lanes, L, V>>
constexpr Kernels kVectorKernels = {K::add,      K::subtract, K::conjugate, K::multiply_columns,
                                    K::multiply, K::twice,    K::cross,     K::select};

}  // namespace xtr::extension
