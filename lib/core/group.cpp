#include "core/group.hpp"

#include "core/failure.hpp"
#include "core/ledger.hpp"

namespace xtr {

PublicValue Group::check_public(PublicValue value) const {
  const PhaseScope scope(Phase::validate);
  in_member("public", [&] { check_element(value.element); });
  if (value.next.empty()) return value;
  validate(has_next(), "public_next belongs to keys of the xtr family alone");
  value.previous = in_member("public_next", [&] { return do_check_next(value); });
  return value;
}

std::unique_ptr<const DoublePowers> Group::prepare_verifier(const PublicValue& y,
                                                            const Plan& plan) const {
  check_plan(plan, {MethodKind::double_power});
  const PhaseScope scope(Phase::precompute);
  return do_prepare_verifier(y, plan);
}

}  // namespace xtr
