// y^2 + xy = x^3 + ax^2 + b, with a = 0 or 1, and its subgroup of odd prime order q.
#pragma once

#include <vector>

#include "core/group_spec.hpp"
#include "ecc2/kernels.hpp"

namespace xtr::ecc2 {

// As in Schroeppel, Orman and O'Malley, the identity is (0, 0), which is on no curve. In the
// subgroup it alone has x = 0.
struct Point {
  Poly x;
  Poly y;
};

inline Point operator-(const Point& p) { return {p.x, p.x + p.y}; }

class Curve {
 public:
  // The kernels must outlive it.
  Curve(const GroupSpec& spec, const Kernels& kernels);

  const Kernels& kernels() const { return *kernels_; }
  const BinaryField& field() const { return field_; }
  const Poly& a() const { return a_; }
  bool a_is_one() const { return a_.words[0] == 1; }
  const Poly& fourth_root_of_b() const { return fourth_root_; }
  std::size_t order_bits() const { return order_bits_; }

  // 04, x and y; or 00 for the identity. Only which of the two it is may leak.
  Bytes encode(const Point& p) const;
  std::size_t encoded_size() const { return 1 + 2 * field_.bytes(); }
  // The bytes have that size, or are the identity's. Nothing else is checked.
  Point decode(ByteView element) const;

  bool contains_var(const Point& p) const;
  // Whether a point on the curve has odd order. The curve's own is twice an odd number if a = 1,
  // and four times one if a = 0.
  bool has_odd_order_var(const Point& p) const;

 private:
  const Kernels* kernels_;
  BinaryField field_;
  Poly a_;
  Poly b_;
  Poly fourth_root_;
  std::size_t order_bits_;
};

}  // namespace xtr::ecc2
