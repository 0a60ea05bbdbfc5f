#include "arith/lanes_ifma.hpp"
#include "modp/vector_kernels.hpp"

namespace xtr::modp {

VectorKernels ifma_kernels() { return KernelsOn<IfmaLanes>::all(); }

}  // namespace xtr::modp
