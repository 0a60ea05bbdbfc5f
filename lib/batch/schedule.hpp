// How large the groups are, and how many go at once (Seo, sections 3.5 and 3.6).
#pragma once

#include "batch/kway.hpp"
#include "core/exponentiation.hpp"

namespace xtr::batch {

constexpr std::size_t kMaxGroupSize = 16;
// What the cells of one batch may take without Plan::memory, unless a single group needs more.
constexpr std::size_t kDefaultMemory = std::size_t{12} << 20;

// The unit of cost is one plain product.
struct CostModel {
  std::size_t bits;           // l, of the exponents.
  std::size_t element_bytes;  // size(p)
  double shared = 1;          // b': each further product with a common multiplicand.
  double scan = 0;            // In constant time: to pass over a cell, reading and then writing.
  bool constant_time = true;
  Combination combination = Combination::decremental;

  // Formula 3.2: the cost of an exponent in a group of m, without the squarings.
  double per_exponent(std::size_t m) const;
  // Section 3.4.2: a group's position array and cells.
  std::size_t group_bytes(std::size_t m) const;
};

struct Schedule {
  std::size_t group_size;
  std::size_t groups;  // In one batch, at most.
  bool reorder = false;

  // The batches, each with its own chain of squarings.
  std::vector<Partition> cut(const Exponents& exponents) const;
};

// Heeds the plan's group_size, memory and reorder. The default size is the cheapest that fits.
// Fails with Status::usage if the size is out of range, or not even one group fits.
Schedule make_schedule(const Plan& plan, const CostModel& model);

}  // namespace xtr::batch
