// The family on an engine of the caller's choice, which the tests use for the twin of the lanes.
#pragma once

#include "core/group.hpp"
#include "modp/arithmetic.hpp"

namespace xtr::modp {

GroupPtr make_group_on(GroupSpec spec, Engine engine);
std::shared_ptr<const Exponentiation> make_ring_on(const BigNum& modulus, const BigNum& base,
                                                   Engine engine);

}  // namespace xtr::modp
