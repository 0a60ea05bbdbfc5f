#include "batch/schedule.hpp"

#include "core/failure.hpp"

namespace xtr::batch {
namespace {

std::size_t optimal_group_size(const CostModel& model, std::size_t memory) {
  std::size_t best = 1;
  for (std::size_t m = 2; m <= kMaxGroupSize && model.group_bytes(m) <= memory; ++m) {
    if (model.per_exponent(m) < model.per_exponent(best)) best = m;
  }
  return best;
}

}  // namespace

double CostModel::per_exponent(std::size_t m) const {
  const auto size = static_cast<double>(m);
  const auto cells = static_cast<double>(std::size_t{1} << m);
  const double per_bit = constant_time ? shared + scan * cells : shared * (1 - 1 / cells);
  const double combining = combination == Combination::decremental
                               ? (shared + 1) * (cells - size - 1)
                               : size * (cells / 2 - 1);
  return (static_cast<double>(bits) * per_bit + combining) / size;
}

std::size_t CostModel::group_bytes(std::size_t m) const {
  const std::size_t cells = (std::size_t{1} << m) - (constant_time ? 0 : 1);
  return ceil_div(m * bits, 8) + cells * element_bytes;
}

std::vector<Partition> Schedule::cut(const Exponents& exponents) const {
  std::vector<Partition> batches;
  const std::size_t most = groups * group_size;
  for (std::size_t first = 0; first < exponents.size(); first += most) {
    batches.emplace_back(exponents, first, std::min(most, exponents.size() - first), group_size);
    if (reorder) batches.back().reorder_var();
  }
  return batches;
}

Schedule make_schedule(const Plan& plan, const CostModel& model) {
  const std::size_t memory = plan.memory.value_or(kDefaultMemory);
  const std::size_t m = plan.group_size.value_or(optimal_group_size(model, memory));
  if (m < 1 || m > kMaxGroupSize) {
    throw Failure(Status::usage, "--group-size must be from 1 to " + std::to_string(kMaxGroupSize));
  }
  const std::size_t needed = model.group_bytes(m);
  if (plan.memory && memory < needed) {
    throw Failure(Status::usage,
                  "--memory must be at least " + std::to_string(needed) +
                      " bytes, which one group of size " + std::to_string(m) + " takes",
                  m > 1 ? "a smaller --group-size takes less" : "");
  }
  return {m, std::max<std::size_t>(memory / needed, 1), plan.reorder};
}

}  // namespace xtr::batch
