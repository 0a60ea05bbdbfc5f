// Montgomery's ladder on x alone, after López and Dahab. Constant time, for every k below 2^bits
// with the bits of q.
#pragma once

#include "core/method.hpp"
#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

// For a point on the curve with x != 0.
LadderPair ladder_pair(const Curve& curve, const Poly& x, WordView k);

// kP, from P and that pair.
Point recover_point(const Curve& curve, const Point& p, const LadderPair& pair);

// kP, for any P in the subgroup.
Point ladder(const Curve& curve, const Point& p, WordView k);
// The same for a public k, with each step reported.
Point logged_ladder_var(const Curve& curve, const Point& p, WordView k, StepLog& log);

}  // namespace xtr::ecc2
