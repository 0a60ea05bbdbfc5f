#include "groups/named.hpp"

#include "core/hex.hpp"
#include "groups/registry.hpp"

namespace xtr::groups {
namespace {

GroupSpec spec_of(const Family* family, const NamedGroup& entry) {
  const auto number = [](std::string_view hex) { return BigNum::from_hex(hex).value(); };
  GroupSpec spec;
  spec.name = entry.name;
  spec.family = family;
  spec.p = number(entry.p);
  spec.q = number(entry.q);
  spec.g = from_hex(entry.g).value();
  spec.m = entry.m;
  spec.binomial = entry.binomial;
  for (const std::size_t term : entry.polynomial) {
    if (term != 0) spec.polynomial.push_back(term);
  }
  if (!spec.polynomial.empty()) spec.polynomial.push_back(0);
  spec.a = number(entry.a);
  spec.b = number(entry.b);
  spec.cofactor = entry.cofactor;
  return spec;
}

}  // namespace

std::vector<std::string_view> names() {
  std::vector<std::string_view> all;
  for (const Family* family : families()) {
    for (const NamedGroup& entry : family->named) all.push_back(entry.name);
  }
  return all;
}

std::optional<GroupSpec> find_named(std::string_view name) {
  for (const Family* family : families()) {
    for (const NamedGroup& entry : family->named) {
      if (entry.name == name) return spec_of(family, entry);
    }
  }
  return std::nullopt;
}

GroupSpec identify(GroupSpec spec) {
  for (const NamedGroup& entry : spec.family->named) {
    spec.name = entry.name;
    if (spec == spec_of(spec.family, entry)) return spec;
  }
  spec.name.clear();
  return spec;
}

}  // namespace xtr::groups
