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

std::vector<std::optional<Failure>> KeyGroup::check_publics(std::span<PublicValue> values) const {
  std::vector<std::optional<Failure>> failures(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    try {
      values[i] = check_public(values[i]);
    } catch (const Failure& failure) {
      failures[i] = failure;
    }
  }
  return failures;
}

std::vector<Bytes> KeyGroup::raise_each(std::span<const Bytes> bases,
                                        const Exponents& secrets) const {
  std::vector<Bytes> powers(bases.size());
  for (std::size_t i = 0; i < bases.size(); ++i) {
    Exponents own(secrets.bits());
    own.add(secrets[secrets.size() == 1 ? 0 : i]);
    powers[i] = std::move(prepare(bases[i]).raise(own).front());
  }
  return powers;
}

}  // namespace xtr
