// Fixed bases with their multiples d 2^(wi) P at hand, so that kP takes one addition for each
// signed window of k, and no doubling.
#pragma once

#include "core/method.hpp"
#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

// For one base or two, which are public and may be the identity, and `count` exponents.
Evaluate by_tables(const Curve& curve, const std::vector<Point>& bases, std::size_t count);
// To make one such table and use it, in multiplications of the field.
double table_cost(const Curve& curve, std::size_t count);

}  // namespace xtr::ecc2
