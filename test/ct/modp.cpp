#include "ct/checker.hpp"
#include "modp/group.hpp"
#include "modp/wide_kernels.hpp"
#include "support/twin_lanes.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

// Two exponents go through `kway` one group at a time; twenty fill lanes, and leave some idle.
void raise_few_and_many(const Group& group) {
  raise_secrets(group, 2);
  raise_secrets(group, 20);
}

const Case kPaths("modp", [] {
  for (const CpuPaths paths : paths_for("modp-3072")) {
    raise_few_and_many(*key_group(named("modp-1024"), paths));
    raise_secrets(*key_group(named("modp-3072"), paths), 1);
  }
});

// AVX2 has kernels for each height of strip and width of limb, and the groups above use two.
const Case kOtherSizes("modp, in other sizes", [] {
  GroupSpec spec = named("modp-1024");
  spec.q = 13;
  for (const std::size_t bits : {1300, 4700}) {
    spec.p = power_of_two(bits) - 5;
    for (const CpuPaths paths : paths_for(spec)) {
      if (paths != CpuPaths()) raise_secrets(*make_group(spec, paths), 1);
    }
  }
});

// Which branches and addresses are taken does not hang on the order of g, so a short q will do.
const Case kTwin("modp on the twin of the lanes", [] {
  GroupSpec spec = named("modp-1024");
  spec.q = 1000003;
  const modp::VectorKernels twin = modp::WideKernels<TwinLanes>::all();
  raise_few_and_many(*modp::make_group_on(spec, modp::wide_backend(spec.p, twin)));
});

}  // namespace
}  // namespace xtr::test
