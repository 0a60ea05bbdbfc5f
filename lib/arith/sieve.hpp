// Quick filters for candidate primes. They never turn a prime away.
#pragma once

#include "arith/bignum.hpp"

namespace xtr {

// Whether each number from 2 to the limit is prime, by its index.
std::vector<bool> sieve(Word limit);

// Trial division of a number above 1, deeper than libcrypto's.
bool has_no_small_factor_var(const BigNum& n);

// That, and one Fermat test.
bool may_be_prime_var(const BigNum& n);

}  // namespace xtr
