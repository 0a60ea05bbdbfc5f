#include "xtr/family.hpp"

#include "xtr/extension.hpp"
#include "xtr/quadratic_group.hpp"

namespace xtr::trace {
namespace {

// This is where the model of the trace field is chosen.
std::unique_ptr<const GroupBase> make_trace_group(const GroupSpec& spec, CpuPaths paths) {
  if (spec.m == 1) return make_quadratic_group(spec, paths, lane_kernels_for(spec.p, paths));
  return make_extension_group(spec, paths, extension::choose_technique(spec.p, paths));
}

}  // namespace

GroupPtr make_group(const GroupSpec& spec, CpuPaths paths) { return make_trace_group(spec, paths); }

Bytes find_generator_var(const GroupSpec& spec, ByteView seed, CpuPaths paths) {
  return make_trace_group(spec, paths)->find_generator_var(seed);
}

}  // namespace xtr::trace
