#include "xtr/quadratic_group.hpp"

#include "xtr/group.hpp"
#include "xtr/quadratic.hpp"

namespace xtr::trace {

std::unique_ptr<const GroupBase> make_quadratic_group(const GroupSpec& spec, CpuPaths paths,
                                                      std::optional<LaneKernels> kernels) {
  return with_limbs_for(spec.p.bits(), [&]<std::size_t N>() {
    return make_group_over(QuadraticField<N>(spec.p, kernels), spec, paths);
  });
}

}  // namespace xtr::trace
