// Powers modulo an odd integer: the subgroup of order q in GF(p), or any modulus for study.
#pragma once

#include "core/family.hpp"

namespace xtr::modp {

constexpr std::size_t kMaxModulusBits = 8192;
constexpr std::size_t kMaxExponentBits = 16384;

extern const Family kFamily;

// For any odd modulus within the limit, 1 included, and a base below it, which becomes the
// generator(). There are no scalars(), every residue is an element, and Exponents::bits() may
// differ from one call to the next.
std::shared_ptr<const Domain> make_ring(const BigNum& modulus, const BigNum& base, CpuPaths paths);

}  // namespace xtr::modp
