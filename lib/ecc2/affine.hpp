// The method of Schroeppel, Orman and O'Malley, "Fast Key Exchange with Elliptic Curve Systems":
// affine points, at two multiplications and one almost inverse a step. It serves any point of the
// curve, and k has at most the bits of q.
#pragma once

#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

// Section 3.1.
Point add_var(const Curve& curve, const Point& p, const Point& q);
Point twice_var(const Curve& curve, const Point& p);

// Section 3.3: kP by doubling and adding, and by an addition-subtraction chain.
Point double_and_add_var(const Curve& curve, const Point& p, WordView k);
Point add_and_subtract_var(const Curve& curve, const Point& p, WordView k);

}  // namespace xtr::ecc2
