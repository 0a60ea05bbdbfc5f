#include "arith/lanes/narrow_field.hpp"
#include "arith/lanes/neon.hpp"
#include "xtr/lanes/instances.hpp"

namespace xtr::trace {

LaneKernels neon_lane_kernels(std::size_t limbs) {
  return with_size(NarrowModulus::Sizes(), limbs, []<std::size_t N>() {
    return lane_kernels_on<NarrowField<NeonRegisters, N>>();
  });
}

}  // namespace xtr::trace
