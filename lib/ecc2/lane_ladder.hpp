// One López-Dahab ladder across four lanes, the even words of eight. A step is two multiplications
// and a squaring of all four. With (X1 : Z1) the point to be doubled, and c^4 = b:
//
//   lane        0              1              2             3
//   products    T = X1 Z2      U = X2 Z1      X1 Z1         c Z1
//   squares     (T + U)^2      (T + U)^2      (X1 Z1)^2     W = (X1 + c Z1)^2
//   results     T U            x (T + U)^2                  W^2
//
// The sum is (results 0 + results 1 : squares 0), and the double is (results 3 : squares 2). The
// exponent's bits only choose the indices by which the next step's operands are drawn from those.
// The lane type has permute(low, high, index), which draws each word from the sixteen given.
#pragma once

#include "arith/binary_lanes.hpp"
#include "ecc2/kernels.hpp"

namespace xtr::ecc2 {

template <class Field>
class LaneLadder {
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
    Word previous = 0;
    for (std::size_t i = bits;; --i) {
      // A last turn, as if for a bit 0, puts kP first.
      const Word bit = i > 0 ? (k[(i - 1) / kWordBits] >> ((i - 1) % kWordBits)) & 1 : 0;
      const Vector same = Lanes::is_zero(Lanes::broadcast(bit ^ previous));
      previous = bit;
      const auto choose = [&](const Vector& if_same, const Vector& otherwise) {
        return (if_same & same) ^ (otherwise & ~same);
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
