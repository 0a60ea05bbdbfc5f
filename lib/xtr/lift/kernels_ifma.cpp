#include "arith/lanes_ifma.hpp"
#include "xtr/lift/lane_kernels.hpp"

namespace xtr::trace::lift {

LaneKernels ifma_kernels(std::size_t bits) {
  return with_lane_limbs_for(bits, []<std::size_t N>() { return Kernels<IfmaLanes, N>::all(); });
}

}  // namespace xtr::trace::lift
