// The vector kernels of GF(p^2m) on the plain C++ lanes, in the sizes that the named groups need.
#pragma once

#include <stdexcept>

#include "arith/extension/vector.hpp"
#include "support/twin_lanes.hpp"

namespace xtr::test {

inline const extension::Kernels& twin_extension_kernels(std::size_t limbs, std::size_t vectors) {
  if (limbs == 2 && vectors == 1) return extension::kVectorKernels<TwinLanes, 2, 1>;
  if (limbs == 1 && vectors == 2) return extension::kVectorKernels<TwinLanes, 1, 2>;
  if (limbs == 1 && vectors == 3) return extension::kVectorKernels<TwinLanes, 1, 3>;
  throw std::logic_error("the twin is not built for this size");
}

}  // namespace xtr::test
