// How hard a group's logarithms are thought to be. docs/security.md gives the basis.
#pragma once

#include <optional>

#include "core/group_spec.hpp"

namespace xtr::groups {

struct Strength {
  std::optional<std::size_t> bits;  // Nothing where no estimate exists.
  std::string weakness;             // Why it is weak, or empty.

  bool weak() const { return !weakness.empty(); }
};

// The bits of p, or the degree of a binary field.
std::size_t field_bits(const GroupSpec& spec);

// Of a group with these sizes, over a field of no special form.
Strength strength_of_sizes(Family family, std::size_t field_bits, std::size_t q_bits);
Strength strength(const GroupSpec& spec);

// Fails with Status::usage if it is weak.
void refuse_weak(const Strength& strength, const std::string& group, const std::string& hint);

}  // namespace xtr::groups
