#include "ecc2/projective.hpp"

#include "batch/inversion.hpp"

namespace xtr::ecc2 {
namespace {

template <class Addend>
Projective add_finite_var(const Curve& curve, const Projective& p, const Addend& q) {
  const Projective sum = add_unequal(curve.field(), p, q);
  return sum.x.is_zero_var() ? twice(curve.field(), curve.a_is_one(), p) : sum;
}

}  // namespace

Projective to_projective(const Curve& curve, const Point& p) {
  const Poly xx = curve.field().square(p.x);
  return {xx, xx + p.y, p.x};
}

Projective add_var(const Curve& curve, const Projective& p, const Projective& q) {
  if (q.z.is_zero_var()) return p;
  return p.z.is_zero_var() ? q : add_finite_var(curve, p, q);
}

Projective add_var(const Curve& curve, const Projective& p, const LambdaAffine<Poly>& q) {
  if (q.x.is_zero_var()) return p;
  return p.z.is_zero_var() ? Projective{q.x, q.l, kPolyOne} : add_finite_var(curve, p, q);
}

WipedVector<LambdaAffine<Poly>> normalize(const Curve& curve, std::span<const Projective> points) {
  const BinaryField& field = curve.field();
  WipedVector<Poly> inverses(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    inverses[i] = select(points[i].z.is_zero(), kPolyOne, points[i].z);
  }
  batch::invert_all(
      inverses, [&](const Poly& a, const Poly& b) { return field.multiply(a, b); },
      [&](const Poly& a) { return field.invert(a); });
  WipedVector<LambdaAffine<Poly>> affine(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Poly scale = select(points[i].z.is_zero(), Poly{}, inverses[i]);
    affine[i] = {field.multiply(points[i].x, scale), field.multiply(points[i].l, scale)};
  }
  return affine;
}

void encode_all(const Curve& curve, std::span<const Projective> points, std::span<Bytes> elements) {
  auto element = elements.begin();
  for (const auto& [x, l] : normalize(curve, points)) {
    *element++ = curve.encode({x, curve.field().multiply(x, x + l)});
  }
}

}  // namespace xtr::ecc2
