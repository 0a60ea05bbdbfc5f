#include "groups/registry.hpp"

#include "core/advice.hpp"
#include "ecc2/family.hpp"
#include "lucas/family.hpp"
#include "modp/family.hpp"
#include "xtr/family.hpp"

namespace xtr::groups {

std::span<const Family* const> families() {
  static constexpr const Family* kFamilies[] = {&trace::kFamily, &ecc2::kFamily, &modp::kFamily,
                                                &lucas::kLucFamily, &lucas::kMontgomeryFamily};
  return kFamilies;
}

const Family* find_family(std::string_view name) {
  for (const Family* family : families()) {
    if (family->name == name) return family;
  }
  return nullptr;
}

void check_numbers(const GroupSpec& spec) {
  validate(
      spec.family->check_numbers != nullptr,
      "only the named groups of the " + std::string(spec.family->name) + " family are accepted",
      Advice::list_groups);
  validate(spec.q.bits() <= kMaxOrderBits, "q has more than 1024 bits");
  validate(spec.q > 3, "q is not above 3");
  const bool has_p = std::ranges::count(spec.family->members, Member::p) != 0;
  validate(!has_p || (spec.p > 2 && spec.p.is_odd()), "p is not an odd prime");
  spec.family->check_numbers(spec);
  validate(spec.q.is_prime(), "q is not prime");
  validate(!has_p || spec.p.is_prime(), "p is not prime");
}

std::shared_ptr<const Group> Registry::load(const GroupSpec& spec) {
  for (const auto& known : loaded_) {
    if (known->spec() == spec) return known;
  }
  if (spec.name.empty()) check_numbers(spec);
  return adopt(spec);
}

std::shared_ptr<const Group> Registry::adopt(const GroupSpec& spec) {
  const std::shared_ptr<const Group> group = make_group(spec, paths_);
  if (spec.name.empty()) in_member("g", [&] { group->check_element(spec.g); });
  return loaded_.emplace_back(group);
}

KeyGroupPtr with_keys(const std::shared_ptr<const Group>& group, Status status) {
  if (KeyGroupPtr keyed = std::dynamic_pointer_cast<const KeyGroup>(group)) return keyed;
  throw Failure(status, "the group " + group->spec().name + " has no keys", Advice::study_only);
}

}  // namespace xtr::groups
