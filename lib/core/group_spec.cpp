#include "core/group_spec.hpp"

#include <array>

#include "core/hash.hpp"

namespace xtr {

std::string_view family_name(Family family) {
  constexpr std::array<std::string_view, 5> kNames = {"xtr", "ecc2", "modp", "luc", "montgomery"};
  return kNames.at(static_cast<std::size_t>(family));
}

std::string display_name(const GroupSpec& spec) { return spec.name.empty() ? "custom" : spec.name; }

BigNum field_polynomial(const GroupSpec& spec) {
  BigNum polynomial;
  for (const std::size_t term : spec.polynomial) polynomial = polynomial + power_of_two(term);
  return polynomial;
}

Bytes group_id(const GroupSpec& spec) {
  const ByteView family = as_bytes(family_name(spec.family));
  const Bytes p = spec.p.to_bytes();
  const Bytes q = spec.q.to_bytes();
  if (spec.family == Family::xtr) {
    return hash("group", 32,
                {family, p, q, BigNum(spec.m).to_bytes(), spec.binomial.to_bytes(), spec.g});
  }
  if (spec.family == Family::ecc2) {
    return hash("group", 32,
                {family, field_polynomial(spec).to_bytes(), spec.a.to_bytes(), spec.b.to_bytes(), q,
                 spec.g});
  }
  return hash("group", 32, {family, p, q, spec.g});
}

}  // namespace xtr
