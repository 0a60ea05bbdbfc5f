#include "core/group_spec.hpp"

#include "core/family.hpp"
#include "core/hash.hpp"

namespace xtr {

std::size_t field_bits(const GroupSpec& spec) {
  return spec.polynomial.empty() ? spec.p.bits() : spec.polynomial.front();
}

std::string display_name(const GroupSpec& spec) { return spec.name.empty() ? "custom" : spec.name; }

BigNum field_polynomial(const GroupSpec& spec) {
  BigNum polynomial;
  for (const std::size_t term : spec.polynomial) polynomial = polynomial + power_of_two(term);
  return polynomial;
}

Bytes prime_group_id(const GroupSpec& spec) {
  return hash("group", 32,
              {as_bytes(spec.family->name), spec.p.to_bytes(), spec.q.to_bytes(), spec.g});
}

}  // namespace xtr
