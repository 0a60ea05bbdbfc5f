#pragma once

#include "arith/lanes/narrow_modulus.hpp"
#include "xtr/lanes/kernels.hpp"

namespace xtr::test {

#ifdef __aarch64__
// Every NEON kernel at any size, with those that the library does not choose.
inline trace::Backend whole_neon_backend(const GroupSpec& spec) {
  const auto modulus = std::make_shared<const NarrowModulus>(spec.p, kLanes);
  trace::Backend backend = lane_backend(spec, modulus, trace::neon_lane_kernels(modulus->limbs));
  backend.path = CpuPath::neon;
  return backend;
}
#endif

}  // namespace xtr::test
