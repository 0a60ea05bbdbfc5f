#include "arith/lanes/ifma.hpp"
#include "modp/wide_kernels.hpp"

namespace xtr::modp {

VectorKernels ifma_kernels() { return WideKernels<IfmaLanes>::all(); }

}  // namespace xtr::modp
