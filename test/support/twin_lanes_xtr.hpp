// The eight-lane ladder and chains of XTR, on the twin.
#pragma once

#include <vector>

#include "xtr/lane_kernels.hpp"

namespace xtr::test {

trace::LaneKernels twin_kernels(std::size_t bits);

// None, the twin's, and the real ones if this processor can run them.
std::vector<std::optional<trace::LaneKernels>> all_kernels(const BigNum& p);

}  // namespace xtr::test
