// The steps of López and Dahab's ladder. With (X1 : Z1) the point to be doubled, c^4 = b, and x
// that of the difference of the two points:
//
//   sum      T = X1 Z2, U = X2 Z1      Z = (T + U)^2      X = x Z + T U
//   double                             Z = (X1 Z1)^2      X = (X1 + c Z1)^4
//
// These hold where either point is the identity, (1 : 0). So a ladder starts from there, and
// leading zeros need no care.
#pragma once

#include "arith/binary_lanes.hpp"
#include "ecc2/kernels.hpp"

namespace xtr::ecc2 {

// With `left` bits of k to go: all ones if the last double is doubled again, and zeros if the last
// sum is. One more turn at the end, as if for a bit 0, puts kP first.
template <class Lanes>
[[gnu::always_inline]] inline typename Lanes::Vector keeps_order(const Word* k, std::size_t bits,
                                                                 std::size_t left) {
  const auto bit = [&](std::size_t i) {
    return i < bits ? k[i / kWordBits] >> (i % kWordBits) : 0;
  };
  return Lanes::is_zero(Lanes::broadcast((bit(left) ^ bit(left - 1)) & 1));
}

// In one lane. A step is 6 multiplications, or 5 if b = 1, and 4 squarings.
template <class Field>
struct PlainLadder {
  static LadderPair run(const Poly& base_x, const Poly& fourth_root, const Word* k,
                        std::size_t bits) {
    using Lanes = typename Field::Lanes;
    using Element = typename Field::Element;
    const Element x = Field::broadcast(base_x);
    const Element c = Field::broadcast(fourth_root);
    Word c_plus_one = fourth_root.words[0] ^ 1;
    for (std::size_t i = 1; i < Field::kWords; ++i) c_plus_one |= fourth_root.words[i];

    Element x1 = Field::broadcast(kPolyOne);
    Element z1 = {};
    Element x2 = x;
    Element z2 = x1;
    for (std::size_t i = bits;; --i) {
      const auto same = keeps_order<Lanes>(k, bits, i);
      const Element dx = Field::select(same, Element{}, x1 + x2);
      const Element dz = Field::select(same, Element{}, z1 + z2);
      x1 = x1 + dx;
      x2 = x2 + dx;
      z1 = z1 + dz;
      z2 = z2 + dz;
      if (i == 0) break;

      const Element t = Field::multiply(x1, z2);
      const Element u = Field::multiply(x2, z1);
      const Element xz = Field::multiply(x1, z1);
      const Element w = Field::square(x1 + (c_plus_one == 0 ? z1 : Field::multiply(c, z1)));
      z2 = Field::square(t + u);
      const Element tu = Field::multiply(t, u);
      z1 = Field::square(xz);
      x2 = Field::multiply(x, z2) + tu;
      x1 = Field::square(w);
    }
    return {Field::lane(x1, 0), Field::lane(z1, 0), Field::lane(x2, 0), Field::lane(z2, 0)};
  }
};

// Across four lanes, the even words of eight. A step is two multiplications and a squaring:
//
//   lane        0              1              2             3
//   products    T = X1 Z2      U = X2 Z1      X1 Z1         c Z1
//   squares     (T + U)^2      (T + U)^2      (X1 Z1)^2     W = (X1 + c Z1)^2
//   results     T U            x (T + U)^2                  W^2
//
// The sum is (results 0 + results 1 : squares 0), and the double is (results 3 : squares 2). The
// exponent's bits only choose the indices by which the next step's operands are drawn from those.
// The lane type has permute(low, high, index), which draws each word from the sixteen given.
template <class Field>
class WideLadder {
 public:
  static LadderPair run(const Poly& base_x, const Poly& fourth_root, const Word* k,
                        std::size_t bits) {
    const Element x = Field::broadcast(base_x);
    const Element one = Field::broadcast(kPolyOne);
    const Element constants = Field::select(only(0), Field::broadcast(fourth_root), Element{});

    // The double starts as the identity, (1 : 0), and the sum as (x : 1).
    Element results = Field::select(only(0), x, Field::select(only(3), one, Element{}));
    Element squares = Field::select(only(0), one, Element{});
    Element xs;  // X1, X2, X1, c
    Element zs;  // Z2, Z1, Z1, Z1
    for (std::size_t i = bits;; --i) {
      const Vector same = keeps_order<Lanes>(k, bits, i);
      const auto choose = [&](const Vector& if_same, const Vector& otherwise) {
        return otherwise ^ ((if_same ^ otherwise) & same);
      };
      xs = draw(results, constants, choose(from(3, 0, 3, kC), from(0, 3, 0, kC))) +
           draw(results, constants, choose(from(kZero, 1, kZero, kZero), from(1, kZero, 1, kZero)));
      zs = draw(squares, squares, choose(from(0, 2, 2, 2), from(2, 0, 0, 0)));
      if (i == 0) break;

      const Element products = Field::multiply_inline(xs, zs);
      const Element partners = draw(products, xs, from(1, 0, 2, kSecond));  // U, T, any, X1
      squares = Field::square_inline(products + Field::select(only(2), Element{}, partners));
      results = Field::multiply_inline(
          Field::select(only(3), squares, Field::select(only(1), x, products)),
          Field::select(only(0), partners, squares));
    }
    return {Field::lane(xs, 0), Field::lane(zs, 2), Field::lane(xs, 2), Field::lane(zs, 0)};
  }

 private:
  using Lanes = typename Field::Lanes;
  using Vector = typename Field::Vector;
  using Element = typename Field::Element;

  // Lanes of draw()'s second source, and what `constants` has there.
  static constexpr Word kSecond = 4;
  static constexpr Word kC = kSecond;
  static constexpr Word kZero = kSecond + 1;

  static Vector in_lanes(Word a, Word b, Word c, Word d) {
    const Word words[] = {a, a, b, b, c, c, d, d};
    return Lanes::load(words);
  }
  static Vector from(Word a, Word b, Word c, Word d) {
    return in_lanes(2 * a, 2 * b, 2 * c, 2 * d);
  }
  static Vector only(Word lane) {
    return Lanes::is_zero(in_lanes(lane, lane ^ 1, lane ^ 2, lane ^ 3));
  }

  [[gnu::always_inline]] static Element draw(const Element& first, const Element& second,
                                             const Vector& index) {
    return Field::each(
        [&](std::size_t i) { return Lanes::permute(first.words[i], second.words[i], index); });
  }
};

}  // namespace xtr::ecc2
