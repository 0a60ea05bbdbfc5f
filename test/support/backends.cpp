#include "support/backends.hpp"

#include "arith/lanes/wide_field.hpp"
#include "support/neon.hpp"
#include "support/twin_lanes.hpp"
#include "xtr/lanes/instances.hpp"

namespace xtr::test {

trace::Backend twin_backend(const GroupSpec& spec) {
  const auto modulus = std::make_shared<const WideModulus>(spec.p);
  return lane_backend(spec, modulus,
                      with_size(WideModulus::Sizes(), modulus->limbs, []<std::size_t N>() {
                        return trace::lane_kernels_on<WideField<TwinLanes, N>>();
                      }));
}

std::vector<trace::Backend> all_backends(const GroupSpec& spec) {
  std::vector<trace::Backend> all;
  for (const CpuPath path : usable_cpu_paths().each()) {
    if (trace::Backend own = trace::choose_backend(spec, CpuPaths(path)); own.path == path)
      all.push_back(std::move(own));
  }
  all.insert(all.begin() + 1, twin_backend(spec));
#ifdef __aarch64__
  all.push_back(whole_neon_backend(spec));
#endif
  return all;
}

std::vector<trace::Backend> all_backends(const BigNum& p) {
  GroupSpec spec;
  spec.m = 1;
  spec.p = p;
  return all_backends(spec);
}

}  // namespace xtr::test
