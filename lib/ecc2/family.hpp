// The curves y^2 + xy = x^3 + ax^2 + b over GF(2^n).
#pragma once

#include "arith/cpu.hpp"
#include "core/group.hpp"

namespace xtr::ecc2 {

// The spec is that of a named curve.
GroupPtr make_group(GroupSpec spec, CpuPaths paths);

}  // namespace xtr::ecc2
