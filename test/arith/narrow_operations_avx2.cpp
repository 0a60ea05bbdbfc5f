#include "arith/lanes/avx2.hpp"
#include "arith/narrow_operations.hpp"

namespace xtr::test {

NarrowOperations avx2_narrow_operations(std::size_t limbs) {
  return narrow_operations<Avx2Registers>(limbs);
}

}  // namespace xtr::test
