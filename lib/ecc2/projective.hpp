// Points of the subgroup in lambda coordinates, and the ways in and out of them.
#pragma once

#include "ecc2/curve.hpp"
#include "ecc2/lambda.hpp"

namespace xtr::ecc2 {

using Projective = Lambda<Poly>;

Projective to_projective(const Curve& curve, const Point& p);

// For any two points.
Projective add_var(const Curve& curve, const Projective& p, const Projective& q);
Projective add_var(const Curve& curve, const Projective& p, const LambdaAffine<Poly>& q);

// Both are constant time, and share one inversion among all the points. The identity becomes
// (0, 0).
WipedVector<LambdaAffine<Poly>> normalize(const Curve& curve, std::span<const Projective> points);
void encode_all(const Curve& curve, std::span<const Projective> points, std::span<Bytes> elements);

}  // namespace xtr::ecc2
