// Second-degree recurrences, for comparison with XTR: LUC, and x on a Montgomery curve.
#pragma once

#include "core/group.hpp"

namespace xtr::lucas {

// The spec is that of a named group of the luc or the montgomery family.
std::shared_ptr<const Subgroup> make_subgroup(GroupSpec spec);

}  // namespace xtr::lucas
