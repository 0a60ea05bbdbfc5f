// XTR: the subgroup of order q in GF(p^6m), with each element known by its trace over GF(p^2m).
#pragma once

#include "core/family.hpp"

namespace xtr::trace {

extern const Family kFamily;

// Algorithm 3.22 of Lenstra-Verheul, with its draws made from the seed. Ignores spec.g.
Bytes find_generator_var(const GroupSpec& spec, ByteView seed, CpuPaths paths);

}  // namespace xtr::trace
