#include "bench/rows.hpp"

#include <sstream>

#include "core/hash.hpp"
#include "core/hex.hpp"
#include "groups/registry.hpp"

namespace xtr::app::bench {

std::string name_in_rows(const GroupSpec& spec) {
  return spec.name.empty() ? "custom-" + to_hex(group_id(spec)).substr(0, 8) : spec.name;
}

NameParts parts_of(const std::string& name) {
  NameParts parts;
  std::istringstream rest(name);
  std::getline(rest, parts.operation, '/');
  std::getline(rest, parts.group, '/');
  std::getline(rest, parts.method);
  return parts;
}

// Never 0, so that a power is never the identity.
Scalar fixed_scalar(const Group& group, std::string_view purpose, std::size_t index) {
  const ScalarField& field = *group.scalars();
  Scalar scalar = field.reduce(
      hash("bench", field.bytes() + scheme::kScalarMargin, {as_bytes(purpose), four_bytes(index)}));
  scalar.words[0] |= scalar.is_zero().select(1, 0);
  return scalar;
}

scheme::SecretKey fixed_key(const Setting& setting, std::string_view owner) {
  const KeyGroupPtr group = groups::with_keys(setting.group, Status::usage);
  for (std::size_t i = 0;; ++i) {
    const Scalar k = fixed_scalar(*group, owner, i);
    // These keys guard nothing.
    if (group->allows_secret(k).declassify()) {
      return scheme::SecretKey::from_bytes(group, group->scalars()->to_bytes(k));
    }
  }
}

void expect(bool right) {
  if (!right) throw std::logic_error("a result is wrong");
}

}  // namespace xtr::app::bench
