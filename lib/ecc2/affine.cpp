#include "ecc2/affine.hpp"

#include "ecc2/naf.hpp"

namespace xtr::ecc2 {
namespace {

bool is_identity_var(const Point& p) { return p.x.is_zero_var() && p.y.is_zero_var(); }

}  // namespace

Point add_var(const Curve& curve, const Point& p, const Point& q) {
  if (is_identity_var(p)) return q;
  if (is_identity_var(q)) return p;
  const Poly dx = p.x + q.x;
  const Poly dy = p.y + q.y;
  if (dx.is_zero_var()) return dy.is_zero_var() ? twice_var(curve, p) : Point{};
  const BinaryField& f = curve.field();
  const Poly slope = f.multiply(dy, f.invert_var(dx));
  const Poly x = f.square(slope) + slope + dx + curve.a();
  return {x, f.multiply(slope, p.x + x) + x + p.y};
}

Point twice_var(const Curve& curve, const Point& p) {
  if (p.x.is_zero_var()) return {};
  const BinaryField& f = curve.field();
  const Poly slope = p.x + f.multiply(p.y, f.invert_var(p.x));
  const Poly x = f.square(slope) + slope + curve.a();
  return {x, f.square(p.x) + f.multiply(slope + kPolyOne, x)};
}

Point double_and_add_var(const Curve& curve, const Point& p, WordView k) {
  Point sum = {};
  for (std::size_t i = curve.order_bits(); i-- > 0;) {
    sum = twice_var(curve, sum);
    if (bits_at(k, i) == 1) sum = add_var(curve, sum, p);
  }
  return sum;
}

Point add_and_subtract_var(const Curve& curve, const Point& p, WordView k) {
  const std::vector<int> digits = naf_var(k, curve.order_bits(), 2);
  Point sum = {};
  for (std::size_t i = digits.size(); i-- > 0;) {
    sum = twice_var(curve, sum);
    if (digits[i] != 0) sum = add_var(curve, sum, digits[i] > 0 ? p : -p);
  }
  return sum;
}

}  // namespace xtr::ecc2
