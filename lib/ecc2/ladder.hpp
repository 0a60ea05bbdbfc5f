// Montgomery's ladder on x alone, after López and Dahab. Constant time, for every k below 2^bits
// with the bits of q.
#pragma once

#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

// For a point on the curve with x != 0.
LadderPair ladder_pair(const Curve& curve, const Poly& x, WordView k);

// kP, for any P in the subgroup.
Point ladder(const Curve& curve, const Point& p, WordView k);

}  // namespace xtr::ecc2
