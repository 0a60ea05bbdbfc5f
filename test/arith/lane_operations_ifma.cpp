#include "arith/lane_operations.hpp"
#include "arith/lanes/ifma.hpp"

namespace xtr::test {

LaneOperations ifma_lane_operations(std::size_t limbs) { return lane_operations<IfmaLanes>(limbs); }

}  // namespace xtr::test
