// How hard a group's logarithms are thought to be. docs/security.md gives the basis.
#pragma once

#include <optional>

#include "core/group_spec.hpp"

namespace xtr {

struct Strength {
  std::optional<std::size_t> bits;  // Nothing where no estimate exists.
  std::string weakness;             // Why it is weak, or empty.

  bool weak() const { return !weakness.empty(); }
};

// Of a group whose q has this many bits, in a field that has this strength.
Strength strength_of_sizes(std::size_t q_bits, std::size_t field_strength = ~std::size_t{0});
std::size_t prime_field_strength(std::size_t p_bits);
// The same, unless p has a form that the special number field sieve can use.
Strength strength_against_sieves(const GroupSpec& spec, std::size_t field_strength);
inline Strength special_prime() { return {std::nullopt, "its p has a special form"}; }

// Fails with Status::usage if it is weak.
void refuse_weak(const Strength& strength, const std::string& group, const std::string& hint);

}  // namespace xtr
