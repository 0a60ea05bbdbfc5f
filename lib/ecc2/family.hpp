// The curves y^2 + xy = x^3 + ax^2 + b over GF(2^n).
#pragma once

#include "arith/cpu.hpp"
#include "core/group.hpp"

namespace xtr::ecc2 {

// The spec is that of a named curve.
GroupPtr make_group(GroupSpec spec, CpuPaths paths);

// With these kernels, which must outlive it. Any curve that meets the terms of Curve will do.
struct Kernels;
GroupPtr make_group_on(GroupSpec spec, const Kernels& kernels);

}  // namespace xtr::ecc2
