#include "xtr/lift/kway.hpp"

namespace xtr::trace::lift {

bool Layout::fits(const Plan& plan) const {
  const std::size_t size = std::min(plan.group_size.value_or(1), batch::kMaxGroupSize);
  return bytes(size) <= plan.memory.value_or(batch::kDefaultMemory);
}

std::size_t Layout::bytes(std::size_t group_size) const {
  return lanes * ceil_div(group_size * bits, 8) + (cell_bytes << group_size);
}

batch::Schedule schedule_kway(const Plan& plan, const Layout& layout, std::size_t trace_bytes,
                              const Costs& costs) {
  // The model has no padding, so that every processor refuses the same plans.
  const batch::CostModel model = {.bits = layout.bits,
                                  .element_bytes = 3 * trace_bytes,
                                  .shared = 6.0 / 11,
                                  .scan = costs.cell_scan};
  std::size_t size = batch::make_schedule(plan, model).group_size;
  const std::size_t memory = plan.memory.value_or(batch::kDefaultMemory);
  // Filling the lanes comes before making the groups larger.
  while (!plan.group_size && size > 1 &&
         (size > ceil_div(plan.count, layout.lanes) || layout.bytes(size) > memory)) {
    --size;
  }
  return {size, layout.lanes * std::clamp<std::size_t>(memory / layout.bytes(size), 1, kManyItems)};
}

}  // namespace xtr::trace::lift
