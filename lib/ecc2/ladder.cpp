#include "ecc2/ladder.hpp"

namespace xtr::ecc2 {

LadderPair ladder_pair(const Curve& curve, const Poly& x, WordView k) {
  return curve.kernels().ladder(x, curve.fourth_root_of_b(), k.data(), curve.order_bits());
}

// With x0 and x1 those of kP and (k + 1)P, the former has
// y0 = (x + x0)((x + x0)(x + x1) + x^2 + y)/x + y. One inversion, of x Z0 Z1, serves all.
Point recover_point(const Curve& curve, const Point& p, const LadderPair& pair) {
  const BinaryField& f = curve.field();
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

Point ladder(const Curve& curve, const Point& p, WordView k) {
  return recover_point(curve, p, ladder_pair(curve, p.x, k));
}

}  // namespace xtr::ecc2
