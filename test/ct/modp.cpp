#include "ct/checker.hpp"
#include "modp/family.hpp"
#include "modp/group.hpp"
#include "modp/vector_kernels.hpp"
#include "support/twin_lanes.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

// Two exponents go through `kway` one group at a time; twenty fill lanes, and leave some idle.
void raise_few_and_many(const Subgroup& group) {
  raise_secrets(group, 2);
  raise_secrets(group, 20);
}

const Case kPaths("modp", [] {
  for (const CpuPaths paths : all_cpu_paths()) {
    raise_few_and_many(*modp::make_group(named("modp-1024"), paths));
    raise_secrets(*modp::make_group(named("modp-3072"), paths), 1);
  }
});

// Which branches and addresses are taken does not hang on the order of g, so a short q will do.
const Case kTwin("modp on the twin of the lanes", [] {
  GroupSpec spec = named("modp-1024");
  spec.q = 1000003;
  const modp::VectorKernels twin = modp::KernelsOn<TwinLanes>::all();
  raise_few_and_many(*modp::make_group_on(spec, modp::make_vector_engine(spec.p, twin)));
});

}  // namespace
}  // namespace xtr::test
