#include "arith/lanes/ifma.hpp"
#include "arith/lanes/wide_field.hpp"
#include "xtr/lanes/instances.hpp"

namespace xtr::trace {

LaneKernels ifma_lane_kernels(std::size_t limbs) {
  return with_size(WideModulus::Sizes(), limbs,
                   []<std::size_t N>() { return lane_kernels_on<WideField<IfmaLanes, N>>(); });
}

}  // namespace xtr::trace
