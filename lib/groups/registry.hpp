// The table of families, and what turns numbers into groups.
#pragma once

#include "core/failure.hpp"
#include "core/family.hpp"

namespace xtr::groups {

std::span<const Family* const> families();
const Family* find_family(std::string_view name);  // Null if there is none.

// The checks that a group without a name must pass before any arithmetic is set up in it,
// cheapest first: everything but the order of g. Fails with Status::invalid.
void check_numbers(const GroupSpec& spec);

// Validates each group once, however many files use it, so equal groups are the same object.
class Registry {
 public:
  explicit Registry(CpuPaths paths) : paths_(paths) {}

  // The spec's name, if it has one, is trusted.
  std::shared_ptr<const Group> load(const GroupSpec& spec);
  // For a group whose primes this run has just found and tested.
  std::shared_ptr<const Group> adopt(const GroupSpec& spec);

  CpuPaths paths() const { return paths_; }
  const std::vector<std::shared_ptr<const Group>>& loaded() const { return loaded_; }

 private:
  CpuPaths paths_;
  std::vector<std::shared_ptr<const Group>> loaded_;
};

// Fails with `status` if it is one of the groups that have no keys.
KeyGroupPtr with_keys(const std::shared_ptr<const Group>& group, Status status);

}  // namespace xtr::groups
