#include "ecc2/projective.hpp"

#include "batch/inversion.hpp"

namespace xtr::ecc2 {
namespace {

struct Units {
  const BinaryField& field;

  static void copy(Poly& out, const Poly& a) { out = a; }
  void multiply(Poly& out, const Poly& a, const Poly& b) const { out = field.multiply(a, b); }
  void invert(Poly& out, const Poly& a) const { out = field.invert(a); }
};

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
  WipedVector<Poly> scratch(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    inverses[i] = select(points[i].z.is_zero(), kPolyOne, points[i].z);
  }
  Units units = {field};
  batch::invert_all(units, std::span(inverses), std::span(scratch));

  WipedVector<LambdaAffine<Poly>> affine(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Poly scale = select(points[i].z.is_zero(), Poly{}, inverses[i]);
    affine[i] = {field.multiply(points[i].x, scale), field.multiply(points[i].l, scale)};
  }
  return affine;
}

std::vector<Bytes> encode_all(const Curve& curve, std::span<const Projective> points) {
  std::vector<Bytes> elements;
  elements.reserve(points.size());
  for (const auto& [x, l] : normalize(curve, points)) {
    elements.push_back(curve.encode({x, curve.field().multiply(x, x + l)}));
  }
  return elements;
}

}  // namespace xtr::ecc2
