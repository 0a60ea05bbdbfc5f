// How many points y^2 + xy = x^3 + b has over GF(2^n), for b other than 0.
#pragma once

#include "arith/bignum.hpp"
#include "arith/binary_field.hpp"

namespace xtr::ecc2 {

// The identity counts. The field's exponents come highest first, and n is from 4 to 571.
BigNum count_points_var(std::span<const std::size_t> modulus, const BigNum& b);

// Whether 3, 5 or 7 divides that number: far quicker to tell than the number itself.
bool has_small_odd_torsion_var(const BinaryField& field, const Poly& b);

}  // namespace xtr::ecc2
