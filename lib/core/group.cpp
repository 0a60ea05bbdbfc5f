#include "core/group.hpp"

#include "core/failure.hpp"
#include "core/family.hpp"

namespace xtr {

Group::Group(const GroupSpec& spec, CpuPath path)
    : Domain(spec.family->methods, {spec.family->counted, spec.p.bits()}, path),
      spec_(spec),
      scalars_(spec.q) {}

PublicValue KeyGroup::check_public(PublicValue value) const {
  const PhaseScope scope(Phase::validate);
  in_member("public", [&] { check_element(value.element); });
  if (value.next.empty()) return value;
  validate(has_next(), "public_next belongs to keys of the xtr family alone");
  value.derived = in_member("public_next", [&] { return check_next(value); });
  return value;
}

}  // namespace xtr
