// Eight copies of GF(p^2), with an item in each lane.
#pragma once

#include "xtr/lanes/kernels.hpp"

namespace xtr::trace {

// `single` is the same field, and serves for inversions.
std::shared_ptr<const TraceField> make_lane_field(const BigNum& p,
                                                  std::shared_ptr<const TraceField> single,
                                                  const std::shared_ptr<const LaneModulus>& modulus,
                                                  const LaneKernels& kernels);

}  // namespace xtr::trace
