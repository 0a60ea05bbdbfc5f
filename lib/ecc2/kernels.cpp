#include "ecc2/kernels.hpp"

#include <algorithm>
#include <stdexcept>

#include "arith/carryless.hpp"
#include "ecc2/lane_kernels.hpp"

namespace xtr::ecc2 {

constinit const NamedKernels kPortableKernels = for_named_moduli(
    []<class Modulus>(Modulus) { return make_kernels<CarrylessWord, CarrylessWord, Modulus>(); });

const Kernels& kernels_for(std::span<const std::size_t> modulus, [[maybe_unused]] CpuPaths paths) {
  const NamedKernels* named = &kPortableKernels;
#ifdef __x86_64__
  if (paths.pclmul) named = &kPclmulKernels;
  if (paths.vpclmul) named = &kVpclmulKernels;
#endif
  for (const Kernels& kernels : named->each) {
    const std::span terms = kernels.field.modulus;
    if (modulus.size() <= terms.size() &&
        std::equal(modulus.begin(), modulus.end(), terms.begin())) {
      return kernels;
    }
  }
  throw std::logic_error("no named curve has this field");
}

}  // namespace xtr::ecc2
