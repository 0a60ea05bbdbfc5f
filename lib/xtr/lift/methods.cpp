#include "xtr/lift/methods.hpp"

namespace xtr::trace::lift {
namespace {

constexpr std::size_t kNever = kManyItems + 1;

// The least counts at which each method is the quickest, as measured. Every cost grows with the
// bits of q alike, so they do not depend on q.
struct BreakEven {
  std::size_t kway;
  std::size_t table;
  std::size_t tables;
};

// kway has fewer products than the ladder, but far more additions. So it wins only where products
// are dear, and only until a table pays.
BreakEven break_even(const GroupSpec& spec, CpuPaths paths) {
  if (paths.ifma && spec.m == 1) return {.kway = kNever, .table = 72, .tables = 96};
  if (paths.ifma) {
    // On elements of a vector or two the ladder stays in registers, and no table beats it.
    const bool is_small = spec.m <= 8 && spec.g.size() <= 64;
    return {.kway = kNever, .table = is_small ? kNever : 128, .tables = 128};
  }
  if (spec.m > 1) return {.kway = 24, .table = 96, .tables = 256};
  return {.kway = spec.p.bits() > 512 ? 24 : kNever, .table = 48, .tables = 160};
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
