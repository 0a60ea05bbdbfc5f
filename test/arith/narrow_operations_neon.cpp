#include "arith/lanes/neon.hpp"
#include "arith/narrow_operations.hpp"

namespace xtr::test {

NarrowOperations neon_narrow_operations(std::size_t limbs) {
  return narrow_operations<NeonRegisters>(limbs);
}

}  // namespace xtr::test
