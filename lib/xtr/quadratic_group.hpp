// The XTR groups with m = 1.
#pragma once

#include "xtr/group_base.hpp"
#include "xtr/lane_kernels.hpp"

namespace xtr::trace {

// With these kernels for the ladder and the chains, or with none.
std::unique_ptr<const GroupBase> make_quadratic_group(const GroupSpec& spec, CpuPaths paths,
                                                      std::optional<LaneKernels> kernels);

}  // namespace xtr::trace
