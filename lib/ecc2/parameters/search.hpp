// Schroeppel, Orman and O'Malley, 3.2: try one b after another, until y^2 + xy = x^3 + b has 4q
// points for a prime q.
#pragma once

#include "arith/binary_field.hpp"
#include "core/curve_search.hpp"
#include "core/group_spec.hpp"

namespace xtr::ecc2 {

// Family::find_curve_var. Fails with Status::usage unless a named curve has a field of that degree.
GroupSpec find_curve_var(const CurveSearch& search);

// q, if the curve has 4q points.
std::optional<BigNum> prime_quarter_order_var(const BinaryField& field, const BigNum& b);

}  // namespace xtr::ecc2
