#include "arith/lane_operations.hpp"
#include "arith/lanes_ifma.hpp"

namespace xtr::test {

LaneOperations ifma_lane_operations(std::size_t bits) { return lane_operations<IfmaLanes>(bits); }

}  // namespace xtr::test
