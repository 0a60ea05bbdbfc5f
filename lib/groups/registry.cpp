#include "groups/registry.hpp"

#include "ecc2/family.hpp"
#include "lucas/family.hpp"
#include "modp/family.hpp"
#include "xtr/family.hpp"
#include "xtr/parameters.hpp"

namespace xtr::groups {
namespace {

void check_xtr_numbers(const GroupSpec& spec) {
  validate(spec.m >= 1 && spec.m <= kMaxExtension, "m is not from 1 to 14");
  validate(2 * spec.m * spec.p.bits() <= kMaxFieldBits, "GF(p^2m) has more than 4096 bits");
  validate(spec.g.size() == 2 * spec.m * spec.p.bytes(), "g has the wrong length");
  validate(spec.m > 1 || spec.binomial.is_zero(), "a binomial needs m > 1");
  validate(spec.binomial < spec.p, "the binomial's constant is not reduced mod p");
  validate(BigNum(6 * spec.m) % spec.q != 0, "q divides 6m");
  validate(trace::cyclotomic(6 * spec.m, spec.p) % spec.q == 0,
           spec.m == 1 ? "q does not divide p^2 - p + 1"
                       : "q does not divide the 6m-th cyclotomic polynomial at p");
  validate(trace::is_irreducible(spec.p, spec.m, spec.binomial),
           spec.m == 1 ? "p is not 2 mod 3" : "the defining polynomial is reducible");
}

void check_modp_numbers(const GroupSpec& spec) {
  validate(spec.p.bits() <= kMaxFieldBits, "p has more than 4096 bits");
  validate(spec.g.size() == spec.p.bytes(), "g has the wrong length");
  validate(spec.p % spec.q == 1, "q does not divide p - 1");
}

}  // namespace

void check_numbers(const GroupSpec& spec) {
  validate(spec.family == Family::xtr || spec.family == Family::modp,
           "only the named groups of the " + std::string(family_name(spec.family)) +
               " family are accepted",
           "`xtr groups` lists them");
  validate(spec.q.bits() <= kMaxOrderBits, "q has more than 1024 bits");
  validate(spec.q > 3, "q is not above 3");
  validate(spec.p > 2 && spec.p.is_odd(), "p is not an odd prime");
  spec.family == Family::xtr ? check_xtr_numbers(spec) : check_modp_numbers(spec);
  validate(spec.q.is_prime(), "q is not prime");
  validate(spec.p.is_prime(), "p is not prime");
}

std::shared_ptr<const Subgroup> make(const GroupSpec& spec, CpuPaths paths) {
  if (spec.family == Family::xtr) return trace::make_group(spec, paths);
  if (spec.family == Family::ecc2) return ecc2::make_group(spec, paths);
  if (spec.family == Family::modp) return modp::make_group(spec, paths);
  return lucas::make_subgroup(spec);
}

std::shared_ptr<const Subgroup> Registry::load(const GroupSpec& spec) {
  for (const auto& known : loaded_) {
    if (known->spec() == spec) return known;
  }
  if (spec.name.empty()) check_numbers(spec);
  return adopt(spec);
}

std::shared_ptr<const Subgroup> Registry::adopt(const GroupSpec& spec) {
  const std::shared_ptr<const Subgroup> group = make(spec, paths_);
  if (spec.name.empty()) in_member("g", [&] { group->check_element(spec.g); });
  return loaded_.emplace_back(group);
}

GroupPtr with_keys(const std::shared_ptr<const Subgroup>& subgroup, Status status) {
  if (GroupPtr group = std::dynamic_pointer_cast<const Group>(subgroup)) return group;
  throw Failure(status, "the group " + subgroup->spec().name + " has no keys",
                "it serves `xtr exp` and `xtr bench` only");
}

}  // namespace xtr::groups
