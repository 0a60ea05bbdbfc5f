#include "xtr/lift/quadratic.hpp"

#include "xtr/lift/lanes.hpp"
#include "xtr/lift/methods.hpp"

namespace xtr::trace::lift {

MethodsPtr quadratic_methods(const GroupSpec& spec, [[maybe_unused]] CpuPaths paths,
                             [[maybe_unused]] const Plan& plan) {
#ifdef __x86_64__
  if (paths.ifma) {
    MethodsPtr lanes = lane_methods(spec, ifma_kernels(spec.p.bits()));
    if (lanes->has_room_for(plan)) return lanes;
  }
#endif
  return with_limbs_for(spec.p.bits(), [&]<std::size_t N>() -> MethodsPtr {
    const Costs costs = {.build = 6, .entry_scan = 0.085 / N, .cell_scan = 0.07 / N};
    return methods_on(SerialEngine(QuadraticField<N>(spec.p), costs), spec);
  });
}

}  // namespace xtr::trace::lift
