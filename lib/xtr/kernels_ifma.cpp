#include "arith/lanes_ifma.hpp"
#include "xtr/lane_chain.hpp"
#include "xtr/lane_ladder.hpp"

namespace xtr::trace {

LaneKernels ifma_kernels(std::size_t bits) {
  return with_lane_limbs_for(bits, []<std::size_t N>() {
    return LaneKernels{LaneLadder<IfmaLanes, N>::climb, LaneChain<IfmaLanes, N>::follow_var};
  });
}

}  // namespace xtr::trace
