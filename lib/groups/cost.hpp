#pragma once

#include <map>

#include "core/group.hpp"

namespace xtr::groups {

// Converts counts to multiplications, for work in one group or several. Each unit has counters of
// its own, so the units add up; among modp groups of different sizes, the first sets the unit.
class CostUnits {
 public:
  void add(const std::shared_ptr<const Subgroup>& group) { add(group->spec().family, group); }
  void add(Family family, const std::shared_ptr<const Exponentiation>& group) {
    const bool own_counters = family == Family::xtr || family == Family::modp;
    units_.try_emplace(own_counters ? family : Family::ecc2, group);
  }

  double multiplications(const Counts& counts) const {
    double sum = 0;
    for (const auto& [family, group] : units_) sum += group->multiplications(counts);
    return sum;
  }

 private:
  std::map<Family, std::shared_ptr<const Exponentiation>> units_;
};

}  // namespace xtr::groups
