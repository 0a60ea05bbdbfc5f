// Second-degree recurrences, for comparison with XTR: LUC, and x on a Montgomery curve.
#pragma once

#include "core/family.hpp"

namespace xtr::lucas {

extern const Family kLucFamily;
extern const Family kMontgomeryFamily;

}  // namespace xtr::lucas
