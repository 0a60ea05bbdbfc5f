// Lenstra's elliptic curve method, for the factors that trial division cannot reach.
#pragma once

#include "arith/bignum.hpp"

namespace xtr::trace {

// A divisor of the odd number n, which may be 1 or n, from the curve of this index (from 0). Later
// curves try harder: the first 130 stand a fair chance against a factor of 60 bits.
BigNum try_curve_var(const BigNum& n, std::size_t index);

}  // namespace xtr::trace
