// Inversion in GF(2^n) as in section 4.4 of Schroeppel, Orman and O'Malley, "Fast Key Exchange with
// Elliptic Curve Systems". The time depends on the operand. A modulus is given by its exponents,
// highest first; it is irreducible, and its degree n is odd.
#pragma once

#include "arith/binary_field.hpp"

namespace xtr {

// a b = u^k, with b reduced and k at most 2n - 2.
struct AlmostInverse {
  Poly b;
  std::size_t k;
};

// `a` is reduced, and not 0.
AlmostInverse almost_inverse_var(const Poly& a, std::span<const std::size_t> modulus);

Poly divide_by_power_of_u_var(Poly b, std::size_t k, std::span<const std::size_t> modulus);

}  // namespace xtr
