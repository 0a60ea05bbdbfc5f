// What the numbers of an XTR group must satisfy. All of it is public, and variable time.
#pragma once

#include "arith/bignum.hpp"

namespace xtr::trace {

// The n-th cyclotomic polynomial at x, for n > 1.
BigNum cyclotomic(std::size_t n, const BigNum& x);

// Whether X^2m - binomial is irreducible over GF(p), or if `binomial` is 0, the all-one polynomial
// of degree 2m. For an odd p that is not prime the answer means nothing, but comes as quickly.
bool is_irreducible(const BigNum& p, std::size_t m, const BigNum& binomial);

}  // namespace xtr::trace
