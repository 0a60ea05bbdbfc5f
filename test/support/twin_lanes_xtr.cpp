#include "support/twin_lanes_xtr.hpp"

#include "support/twin_lanes.hpp"
#include "xtr/lane_chain.hpp"
#include "xtr/lane_ladder.hpp"

namespace xtr::test {

trace::LaneKernels twin_kernels(std::size_t bits) {
  return with_lane_limbs_for(bits, []<std::size_t N>() {
    return trace::LaneKernels{trace::LaneLadder<TwinLanes, N>::climb,
                              trace::LaneChain<TwinLanes, N>::follow_var};
  });
}

std::vector<std::optional<trace::LaneKernels>> all_kernels(const BigNum& p) {
  std::vector<std::optional<trace::LaneKernels>> all = {std::nullopt, twin_kernels(p.bits())};
  if (const auto real = trace::lane_kernels_for(p, usable_cpu_paths())) all.push_back(real);
  return all;
}

}  // namespace xtr::test
