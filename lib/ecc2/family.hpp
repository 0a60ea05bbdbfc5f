// The curves y^2 + xy = x^3 + ax^2 + b over GF(2^n).
#pragma once

#include "core/family.hpp"

namespace xtr::ecc2 {

extern const Family kFamily;

}  // namespace xtr::ecc2
