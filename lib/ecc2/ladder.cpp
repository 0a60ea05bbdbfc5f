#include "ecc2/ladder.hpp"

namespace xtr::ecc2 {
namespace {

void exchange_if(Mask mask, Poly& a, Poly& b) {
  const Poly difference = select(mask, a + b, Poly{});
  a = a + difference;
  b = b + difference;
}

void exchange_if(Word bit, LadderPair& pair) {
  exchange_if(Mask::from_bit(bit), pair.x0, pair.x1);
  exchange_if(Mask::from_bit(bit), pair.z0, pair.z1);
}

}  // namespace

// A step takes 6 multiplications, or 5 if b = 1, and 4 squarings. Its formulas also hold where
// either point is the identity, so it starts from there, and leading zeros need no care.
LadderPair ladder_pair(const Curve& curve, const Poly& x, WordView k) {
  const Poly& c = curve.fourth_root_of_b();
  if (const auto in_lanes = curve.kernels().ladder) {
    return in_lanes(x, c, k.data(), curve.order_bits());
  }
  const BinaryField& f = curve.field();
  const bool koblitz = curve.is_koblitz();
  LadderPair pair = {kPolyOne, {}, x, kPolyOne};
  Word previous = 0;
  for (std::size_t i = curve.order_bits(); i-- > 0;) {
    const Word bit = bits_at(k, i);
    exchange_if(bit ^ previous, pair);
    previous = bit;
    const Poly t = f.multiply(pair.x0, pair.z1);
    const Poly u = f.multiply(pair.x1, pair.z0);
    const Poly xz = f.multiply(pair.x0, pair.z0);
    pair.x0 = f.square(pair.x0 + (koblitz ? pair.z0 : f.multiply(c, pair.z0)), 2);
    pair.z1 = f.square(t + u);
    const Poly tu = f.multiply(t, u);
    pair.z0 = f.square(xz);
    pair.x1 = f.multiply(x, pair.z1) + tu;
  }
  exchange_if(previous, pair);
  return pair;
}

// With x0 and x1 those of kP and (k + 1)P, the former has
// y0 = (x + x0)((x + x0)(x + x1) + x^2 + y)/x + y. One inversion, of x Z0 Z1, serves all.
Point ladder(const Curve& curve, const Point& p, WordView k) {
  const BinaryField& f = curve.field();
  const LadderPair pair = ladder_pair(curve, p.x, k);
  const Poly xz1 = f.multiply(p.x, pair.z1);
  const Poly zz = f.multiply(pair.z0, pair.z1);
  const Poly inverse = f.invert(f.multiply(p.x, zz));
  const Poly x = f.multiply(f.multiply(pair.x0, xz1), inverse);
  const Poly slope = f.multiply(pair.x0 + f.multiply(p.x, pair.z0), pair.x1 + xz1) +
                     f.multiply(f.square(p.x) + p.y, zz);
  const Poly y = f.multiply(f.multiply(slope, inverse), p.x + x) + p.y;

  // The inverse, and so x, is 0 if kP is the identity, and also if it is -P.
  const Mask is_negative = pair.z1.is_zero();
  return {select(is_negative, p.x, x),
          select(is_negative, p.x + p.y, select(pair.z0.is_zero(), Poly{}, y))};
}

}  // namespace xtr::ecc2
