#include "modp/family.hpp"

#include "modp/group.hpp"
#include "modp/vector_engine.hpp"

namespace xtr::modp {
namespace {

static_assert(kMaxModulusBits <= Modulus::kMaxWords * kWordBits);
static_assert(kMaxModulusBits + 2 <= kMaxLimbs * kLaneLimbBits);

Engine make_engine(const BigNum& p, [[maybe_unused]] CpuPaths paths) {
#ifdef __x86_64__
  constexpr std::size_t kFewBits = 256;  // The vectors would be mostly padding.
  if (paths.ifma && p.bits() > kFewBits) return make_vector_engine(p, ifma_kernels());
#endif
  return make_portable_engine(p);
}

}  // namespace

GroupPtr make_group(GroupSpec spec, CpuPaths paths) {
  Engine engine = make_engine(spec.p, paths);
  return make_group_on(std::move(spec), std::move(engine));
}

std::shared_ptr<const Exponentiation> make_ring(const BigNum& modulus, const BigNum& base,
                                                CpuPaths paths) {
  return make_ring_on(modulus, base, make_engine(modulus, paths));
}

}  // namespace xtr::modp
