// What a curve without a name must meet.
#pragma once

#include "core/group_spec.hpp"

namespace xtr::ecc2 {

// The polynomials that the named curves use, and so the kernels serve, by rising degree.
std::vector<std::vector<std::size_t>> named_polynomials();

// Family::check_numbers. Once q is prime and g has order q, the curve has cofactor times q points:
// no other multiple of q is within Hasse's bound.
void check_numbers(const GroupSpec& spec);

}  // namespace xtr::ecc2
