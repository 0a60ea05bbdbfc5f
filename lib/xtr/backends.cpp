#include "arith/lanes/narrow_modulus.hpp"
#include "xtr/backend.hpp"
#include "xtr/fields/extension.hpp"
#include "xtr/fields/quadratic.hpp"
#include "xtr/lanes/kernels.hpp"

namespace xtr::trace {
namespace {

auto arithmetic_for(const GroupSpec& spec, extension::Technique technique) {
  return std::make_shared<const extension::Arithmetic>(spec.p, spec.m, spec.binomial, technique);
}

#ifdef __x86_64__
std::optional<Backend> on_ifma(const GroupSpec& spec) {
  if (spec.m == 1) {
    const auto modulus = std::make_shared<const WideModulus>(spec.p);
    const auto limbs = static_cast<double>(modulus->limbs);
    Backend backend = lane_backend(spec, modulus, ifma_lane_kernels(modulus->limbs));
    backend.lanes = {backend.lanes.value().field, 10, 0.04 / limbs, 0.3 / limbs, 1.1};
    backend.kway = {20, 1.2};
    backend.table = {50, 0.3};
    backend.tables = {57.3, 0.4};
    return backend;
  }
  if (!extension::fits_vectors(spec.p)) return std::nullopt;
  const auto arithmetic = arithmetic_for(spec, {.vector = extension::ifma_vectors});
  // On elements of a vector or two the ladder stays in registers, and no table beats it.
  const bool is_small = spec.m <= 8 && spec.g.size() <= 64;
  Backend backend = {.single = {make_extension_field(arithmetic), 3, 0.07, 0.07},
                     .kway = {20, 1.2},
                     .table = {63.75, is_small ? 1.05 : 0.5},
                     .tables = {63.75, 0.5},
                     .vectors = extension::ifma_vectors};
  if (InlineLadder* ladder = ifma_inline_ladder(arithmetic->shape())) {
    backend.climb = std::bind_front(ladder, std::cref(arithmetic->shape()));
  }
  return backend;
}

std::optional<Backend> on_avx2(const GroupSpec& spec) {
  if (spec.m != 1) return std::nullopt;
  const auto modulus = std::make_shared<const NarrowModulus>(spec.p, kLanes);
  const auto limbs = static_cast<double>(modulus->limbs);
  Backend backend = lane_backend(spec, modulus, avx2_lane_kernels(modulus->limbs));
  backend.lanes = {backend.lanes.value().field, 10, 0.04 / limbs, 0.3 / limbs, 4};
  // For one exponent the lanes make eight reductions where six will do. They gain too little if
  // their limbs are also more padding than the portable ones, or as much and few.
  const std::size_t even = 2 * static_cast<const QuadraticField&>(backend.field()).limbs();
  if (modulus->limbs > even || (modulus->limbs == even && even < 18)) {
    backend.climb = {};
    backend.follow_var = {};
    return backend;
  }
  // With as much padding, even a chain that fills the lanes only draws level.
  if (modulus->limbs == even) backend.follow_var = {};
  backend.follows_any_rules = false;
  backend.kway = {20, 1.2};
  backend.table = {30, 0.3};
  backend.tables = {45, 0.35};
  return backend;
}
#elif defined(__aarch64__)
// Only what wins in both simulations of docs/arm.md: batches, at two sizes.
std::optional<Backend> on_neon(const GroupSpec& spec) {
  if (spec.m != 1) return std::nullopt;
  const auto modulus = std::make_shared<const NarrowModulus>(spec.p, kLanes);
  if (modulus->limbs != 7 && modulus->limbs != 24) return std::nullopt;
  const auto limbs = static_cast<double>(modulus->limbs);
  Backend backend = lane_backend(spec, modulus, neon_lane_kernels(modulus->limbs));
  backend.lanes = {backend.lanes.value().field, 10, 0.1 / limbs, 0.3 / limbs, 7};
  backend.climb = {};
  backend.follow_var = {};
  return backend;
}
#endif

std::optional<Backend> on_any_processor(const GroupSpec& spec) {
  if (spec.m == 1) return quadratic_backend(spec);
  return extension_backend(spec, extension::portable_technique(spec.p));
}

// The quickest first. Each may decline a group.
constexpr std::pair<CpuPath, std::optional<Backend> (*)(const GroupSpec&)> kBackends[] = {
#ifdef __x86_64__
    {CpuPath::ifma, on_ifma},
    {CpuPath::avx2, on_avx2},
#elif defined(__aarch64__)
    {CpuPath::neon, on_neon},
#endif
    {CpuPath::portable, on_any_processor},
};

}  // namespace

// kway has fewer products than the ladder, but far more additions. So it wins only where products
// are dear, and only until a table pays.
Backend quadratic_backend(const GroupSpec& spec) {
  const std::shared_ptr<const QuadraticField> field = QuadraticField::make(spec.p);
  const auto limbs = static_cast<double>(field->limbs());
  const bool is_large = spec.p.bits() > 512;
  return {.single = {field, 6, 0.085 / limbs, 0.07 / limbs},
          .kway = {4.7, is_large ? 0.8 : 1.05},
          .table = {is_large ? 26.1 : 30.9, 0.35},
          .tables = {79.75, 0.5}};
}

Backend extension_backend(const GroupSpec& spec, extension::Technique technique) {
  return {.single = {make_extension_field(arithmetic_for(spec, technique)), 3, 0.015, 0.015},
          .kway = {4.7, 0.8},
          .table = {33.35, 0.5},
          .tables = {102.2, 0.6}};
}

Backend choose_backend(const GroupSpec& spec, CpuPaths paths) {
  return first_backend(kBackends, paths, spec);
}

}  // namespace xtr::trace
