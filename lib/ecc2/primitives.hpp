#pragma once

#include "core/group.hpp"
#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

// The field's operations for the benchmark, on the coordinates of a point. The field must outlive
// them.
std::vector<Primitive> field_primitives(const BinaryField& field, const Point& operands);

}  // namespace xtr::ecc2
