#include <algorithm>
#include <stdexcept>

#include "arith/carryless.hpp"
#include "ecc2/instances.hpp"
#include "ecc2/kernels.hpp"

namespace xtr::ecc2 {
namespace {

using Terms = std::span<const std::size_t>;

template <const NamedKernels& kNamed>
std::optional<Backend> among(const Terms& modulus) {
  for (const Kernels& kernels : kNamed.each) {
    const std::span terms = kernels.field.modulus;
    if (modulus.size() <= terms.size() &&
        std::equal(modulus.begin(), modulus.end(), terms.begin())) {
      return Backend{&kernels};
    }
  }
  throw std::logic_error("no named curve has this field");
}

// The quickest first.
constexpr std::pair<CpuPath, std::optional<Backend> (*)(const Terms&)> kBackends[] = {
#ifdef __x86_64__
    {CpuPath::vpclmul, among<kVpclmulKernels>},
    {CpuPath::pclmul, among<kPclmulKernels>},
#elif defined(__aarch64__)
    {CpuPath::pmull, among<kPmullKernels>},
#endif
    {CpuPath::portable, among<kPortableKernels>},
};

}  // namespace

constinit const NamedKernels kPortableKernels = for_named_moduli([]<class Modulus>(Modulus) {
  return make_kernels<CarrylessWord, CarrylessWord, Modulus>({6, 8, 12, 16, 8.5, 0.02});
});

Backend choose_backend(Terms modulus, CpuPaths paths) {
  return first_backend(kBackends, paths, modulus);
}

}  // namespace xtr::ecc2
