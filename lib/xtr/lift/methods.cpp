#include "xtr/lift/methods.hpp"

namespace xtr::trace::lift {
namespace {

// The least counts at which each method is the quickest, as measured. Every cost grows with the
// bits of q alike, so they depend little on the group.
struct BreakEven {
  std::size_t kway;
  std::size_t table;
  std::size_t tables;
};

BreakEven break_even(const GroupSpec& spec, CpuPaths paths) {
  if (spec.m > 1) return {64, 64, 512};
  return paths.ifma ? BreakEven{64, 64, 256} : BreakEven{24, 24, 128};
}

}  // namespace

std::string_view single_method(const Plan& plan, const GroupSpec& spec, CpuPaths paths) {
  if (!plan.method.empty()) return plan.method;
  const BreakEven least = break_even(spec, paths);
  if (plan.count >= least.table) return "table";
  return plan.count >= least.kway ? "kway" : "";
}

std::string_view double_method(const Plan& plan, const GroupSpec& spec, CpuPaths paths) {
  if (!plan.method.empty()) return plan.method;
  return plan.count >= break_even(spec, paths).tables ? "tables" : "";
}

}  // namespace xtr::trace::lift
