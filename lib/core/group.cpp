#include "core/group.hpp"

#include "core/failure.hpp"
#include "core/ledger.hpp"

namespace xtr {

void Group::check_public(const PublicValue& value) const {
  const PhaseScope scope(Phase::validate);
  in_member("public", [&] { check_element(value.element); });
  if (value.next.empty()) return;
  validate(has_next(), "public_next belongs to keys of the xtr family alone");
  in_member("public_next", [&] { do_check_next(value); });
}

std::unique_ptr<const DoublePowers> Group::prepare_verifier(const PublicValue& y,
                                                            const Plan& plan) const {
  check_plan(plan, {MethodKind::double_power});
  const PhaseScope scope(Phase::precompute);
  return do_prepare_verifier(y, plan);
}

}  // namespace xtr
