// Turns numbers into groups, and is the only place that knows every family.
#pragma once

#include "arith/cpu.hpp"
#include "core/failure.hpp"
#include "core/group.hpp"

namespace xtr::groups {

// The checks that a group without a name must pass before any arithmetic is set up in it,
// cheapest first: everything but the order of g. Fails with Status::invalid.
void check_numbers(const GroupSpec& spec);

// For a spec that is named or has passed check_numbers.
std::shared_ptr<const Subgroup> make(const GroupSpec& spec, CpuPaths paths);

// Validates each group once, however many files use it, so equal groups are the same object.
class Registry {
 public:
  explicit Registry(CpuPaths paths) : paths_(paths) {}

  // The spec's name, if it has one, is trusted.
  std::shared_ptr<const Subgroup> load(const GroupSpec& spec);
  // For a group whose primes this run has just found and tested.
  std::shared_ptr<const Subgroup> adopt(const GroupSpec& spec);

  CpuPaths paths() const { return paths_; }
  const std::vector<std::shared_ptr<const Subgroup>>& loaded() const { return loaded_; }

 private:
  CpuPaths paths_;
  std::vector<std::shared_ptr<const Subgroup>> loaded_;
};

// Fails with `status` if it is one of the groups that have no keys.
GroupPtr with_keys(const std::shared_ptr<const Subgroup>& subgroup, Status status);

}  // namespace xtr::groups
