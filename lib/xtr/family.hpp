// XTR: the subgroup of order q in GF(p^6m), with each element known by its trace over GF(p^2m).
#pragma once

#include "arith/cpu.hpp"
#include "core/group.hpp"

namespace xtr::trace {

// All of the spec but g is valid; g is not looked at until it is used or checked.
GroupPtr make_group(const GroupSpec& spec, CpuPaths paths);

// Algorithm 3.22 of Lenstra-Verheul, with its draws made from the seed. Ignores spec.g.
Bytes find_generator_var(const GroupSpec& spec, ByteView seed, CpuPaths paths);

}  // namespace xtr::trace
