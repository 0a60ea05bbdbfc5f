#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

Curve::Curve(const GroupSpec& spec, const Kernels& kernels)
    : kernels_(&kernels),
      field_(kernels.field),
      a_(BinaryField::from_bytes(spec.a.to_bytes())),
      b_(BinaryField::from_bytes(spec.b.to_bytes())),
      fourth_root_(spec.b == 1 ? b_ : field_.square(b_, field_.degree() - 2)),
      order_bits_(spec.q.bits()) {}

Bytes Curve::encode(const Point& p) const {
  // The length gives this away in any case, and no key or nonce is 0.
  if (p.x.is_zero().declassify()) return Bytes(1);
  Bytes element(encoded_size());
  element[0] = 4;
  field_.to_bytes(ByteSpan(element).subspan(1), p.x);
  field_.to_bytes(ByteSpan(element).last(field_.bytes()), p.y);
  return element;
}

Point Curve::decode(ByteView element) const {
  if (element.size() == 1) return {};
  return {BinaryField::from_bytes(element.subspan(1, field_.bytes())),
          BinaryField::from_bytes(element.last(field_.bytes()))};
}

bool Curve::contains_var(const Point& p) const {
  const Poly left = field_.multiply(p.y, p.y + p.x);
  const Poly right = field_.multiply(field_.square(p.x), p.x + a_) + b_;
  return (left + right).is_zero_var();
}

// A point is twice another just if Tr(x) = Tr(a), which settles a = 1. If a = 0, its halves must be
// doubles too. By the doubling rule, a half (u, v) has u^2 = y + lx for a root l of l^2 + l = x,
// and Tr(u) = Tr(u^2). The other root adds Tr(x), which is 0.
bool Curve::has_odd_order_var(const Point& p) const {
  if (field_.trace(p.x) != field_.trace(a_)) return false;
  return a_is_one() || field_.trace(p.y + field_.multiply(field_.half_trace(p.x), p.x)) == 0;
}

}  // namespace xtr::ecc2
