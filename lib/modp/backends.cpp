#include "modp/vector_arithmetic.hpp"

namespace xtr::modp {
namespace {

#ifdef __x86_64__
std::optional<Backend> on_ifma(const BigNum& p) {
  if (p.bits() <= 256) return std::nullopt;  // The vectors would be mostly padding.
  return wide_backend(p, ifma_kernels());
}
#endif

std::optional<Backend> on_any_processor(const BigNum& p) { return portable_backend(p); }

// The quickest first. Each may decline a modulus.
constexpr std::pair<CpuPath, std::optional<Backend> (*)(const BigNum&)> kBackends[] = {
#ifdef __x86_64__
    {CpuPath::ifma, on_ifma},
#endif
    {CpuPath::portable, on_any_processor},
};

// A product's time is near enough quadratic in the limbs, and a pass's linear.
Costs vector_costs(double limbs, double product, double select) {
  return {.product = product,
          .square = product,
          .shared = product,
          .select = select / limbs,
          .replace = 2 * select / limbs};
}

}  // namespace

// Eight at once gain most on a short modulus, where one alone waits on its lowest column.
Backend wide_backend(const BigNum& p, const VectorKernels& kernels) {
  const std::size_t limbs = ceil_div(p.bits() + 2, kWideLimbBits * kStripLimbs) * kStripLimbs;
  const std::size_t vectors =
      with_size(SpreadVectors(), ceil_div(limbs, kLanes), []<std::size_t N>() { return N; });
  const auto n = static_cast<double>(limbs);
  return vector_backend(p, {limbs, kWideLimbBits, sizeof(Word), 2 * kLanes}, vectors * kLanes,
                        kernels, vector_costs(n, 1, 0.4),
                        vector_costs(n, std::min(2 + n / 16, 7.0), 4));
}

Backend choose_backend(const BigNum& p, CpuPaths paths) {
  return first_backend(kBackends, paths, p);
}

}  // namespace xtr::modp
