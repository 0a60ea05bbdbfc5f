#include "arith/extension/vector.hpp"
#include "arith/lanes/ifma.hpp"

namespace xtr::extension {
namespace {

template <std::size_t L>
constexpr Kernels kByVectors[] = {kVectorKernels<IfmaLanes, L, 1>, kVectorKernels<IfmaLanes, L, 2>,
                                  kVectorKernels<IfmaLanes, L, 3>, kVectorKernels<IfmaLanes, L, 4>};
constexpr const Kernels* kByLimbs[kMaxVectorLimbs] = {kByVectors<1>, kByVectors<2>, kByVectors<3>};

}  // namespace

const Kernels& ifma_vectors(std::size_t limbs, std::size_t vectors) {
  return kByLimbs[limbs - 1][vectors - 1];
}

}  // namespace xtr::extension
