// The family on a back end of the caller's choice, which the tests use for the twin of the lanes.
#pragma once

#include "core/group.hpp"
#include "modp/arithmetic.hpp"

namespace xtr::modp {

KeyGroupPtr make_group_on(const GroupSpec& spec, Backend backend);
std::shared_ptr<const Domain> make_ring_on(const BigNum& modulus, const BigNum& base,
                                           Backend backend);

}  // namespace xtr::modp
