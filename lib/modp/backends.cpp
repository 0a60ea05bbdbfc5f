#include "modp/narrow_ring.hpp"
#include "modp/wide_ring.hpp"

namespace xtr::modp {
namespace {

#ifdef __x86_64__
std::optional<Backend> on_ifma(const BigNum& p) {
  if (p.bits() <= 256) return std::nullopt;  // The vectors would be mostly padding.
  return wide_backend(p, ifma_kernels());
}

std::optional<Backend> on_avx2(const BigNum& p) {
  if (p.bits() <= 960) return std::nullopt;  // One residue would wait on its digits.
  Backend backend = narrow_backend(p, avx2_kernels(narrow_layout(p)));
  backend.sharing = portable_backend(p).single;
  backend.sharing_product = 1.5;
  return backend;
}
#endif

std::optional<Backend> on_any_processor(const BigNum& p) { return portable_backend(p); }

// The quickest first. Each may decline a modulus.
constexpr std::pair<CpuPath, std::optional<Backend> (*)(const BigNum&)> kBackends[] = {
#ifdef __x86_64__
    {CpuPath::ifma, on_ifma},
    {CpuPath::avx2, on_avx2},
#endif
    {CpuPath::portable, on_any_processor},
};

}  // namespace

Backend choose_backend(const BigNum& p, CpuPaths paths) {
  return first_backend(kBackends, paths, p);
}

}  // namespace xtr::modp
