#include "batch/schedule.hpp"

#include <limits>

#include "core/advice.hpp"
#include "core/failure.hpp"

namespace xtr::batch {
namespace {

// Formula 3.2: the products for an exponent in a bundle of m, without the squarings.
double per_exponent(const KwayModel& model, std::size_t m) {
  const auto size = static_cast<double>(m);
  const auto cells = static_cast<double>(std::size_t{1} << m);
  const double per_bit =
      model.constant_time ? model.shared + model.scan * cells : model.shared * (1 - 1 / cells);
  const double combining = model.combination == Combination::direct
                               ? size * (cells / 2 - 1)
                               : (model.shared + 1) * (cells - size - 1);
  return (static_cast<double>(model.bits) * per_bit + combining) / size;
}

// Section 3.4.2: the position arrays and the cells of one bundle in each lane.
std::size_t bytes(const KwayModel& model, std::size_t m, std::size_t lanes,
                  std::size_t cell_bytes) {
  const std::size_t cells = (std::size_t{1} << m) - (model.constant_time ? 0 : 1);
  return lanes * ceil_div(m * model.bits, 8) + cells * cell_bytes;
}
std::size_t least_bytes(const KwayModel& model, std::size_t m) {
  return bytes(model, m, 1, model.element_bytes);
}
std::size_t real_bytes(const KwayModel& model, std::size_t m) {
  return bytes(model, m, model.lanes, model.cell_words * sizeof(Word));
}

// Filling the lanes comes before making the bundles larger.
std::size_t best_size(const KwayModel& model, std::size_t count, std::size_t memory) {
  const std::size_t most = std::min(kMaxBundleSize, ceil_div(count, model.lanes));
  std::size_t best = 1;
  for (std::size_t m = 2; m <= most && real_bytes(model, m) <= memory; ++m) {
    if (per_exponent(model, m) < per_exponent(model, best)) best = m;
  }
  return best;
}

}  // namespace

Schedule KwayModel::schedule(const Request& request) const {
  const std::size_t memory = request.memory.value_or(kDefaultMemory);
  const std::size_t asked = request.bundle_size.value_or(best_size(*this, request.items(), memory));
  if (asked < 1 || asked > kMaxBundleSize) {
    throw Failure(Status::usage,
                  "the group size must be from 1 to " + std::to_string(kMaxBundleSize));
  }
  const bool combines = combination != Combination::none;
  const std::size_t m = combines ? asked : 1;
  if (request.memory && memory < least_bytes(*this, m)) {
    throw Failure(Status::usage,
                  "the memory must be at least " + std::to_string(least_bytes(*this, m)) +
                      " bytes, which one group of size " + std::to_string(m) + " takes",
                  m > 1 ? Advice::more_memory_or_smaller_bundles : Advice::more_memory);
  }
  // With nothing to combine, the size is that of the exponents that share a chain of squarings.
  const std::size_t most = combines ? kManyItems : request.bundle_size.value_or(kManyItems);
  return {m, lanes * std::clamp<std::size_t>(memory / real_bytes(*this, m), 1, most)};
}

double KwayModel::cost(const Request& request) const {
  const std::size_t count = request.items();
  const std::size_t most = schedule(request).bundle_size;
  if (lanes > 1 && real_bytes(*this, most) > request.memory.value_or(kDefaultMemory)) {
    return std::numeric_limits<double>::infinity();
  }
  const std::size_t bundles = ceil_div(count, most);
  const std::size_t size = ceil_div(count, bundles);
  const auto turns = static_cast<double>(ceil_div(bundles, lanes) * size);
  const auto squarings = static_cast<double>(ceil_div(count, kBlockSize) * bits);
  return turns * per_exponent(*this, size) * product + squarings * squaring;
}

}  // namespace xtr::batch
