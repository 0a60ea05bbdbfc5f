#include "core/exponentiation.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/ledger.hpp"

namespace xtr {
namespace {

std::string_view describe(MethodKind kind) {
  if (kind == MethodKind::constant_time) return "computes single powers";
  if (kind == MethodKind::variable_time) return "computes single powers in variable time";
  return "computes double powers in variable time";
}

}  // namespace

std::vector<Bytes> Powers::raise(const Exponents& exponents) const {
  const PhaseScope scope(Phase::exponentiate, method());
  std::vector<Bytes> powers = do_raise(exponents);
  wipe_stack();
  return powers;
}

std::vector<PublicValue> Powers::public_values(const Exponents& secrets) const {
  const PhaseScope scope(Phase::exponentiate, method());
  std::vector<PublicValue> values = do_public_values(secrets);
  wipe_stack();
  return values;
}

std::vector<PublicValue> Powers::do_public_values(const Exponents& secrets) const {
  std::vector<PublicValue> values;
  for (Bytes& element : do_raise(secrets)) values.push_back({std::move(element)});
  return values;
}

std::vector<Bytes> DoublePowers::raise_var(const Exponents& a, const Exponents& b) const {
  const PhaseScope scope(Phase::exponentiate, method());
  return do_raise_var(a, b);
}

void Exponentiation::check_element(ByteView element) const {
  const PhaseScope scope(Phase::validate);
  do_check_element(element);
}

void Exponentiation::check_plan(const Plan& plan, std::initializer_list<MethodKind> kinds) const {
  const auto suits = [&](const Method& method) {
    return std::find(kinds.begin(), kinds.end(), method.kind) != kinds.end();
  };
  const auto choices = [&](bool with_batch_options) {
    std::string names;
    for (const Method& method : methods()) {
      if (suits(method) && (method.takes_batch_options || !with_batch_options)) {
        names += (names.empty() ? "" : ", ") + std::string(method.name);
      }
    }
    return names.empty() ? "no method here does" : "the methods for this job are " + names;
  };
  const auto named = std::find_if(methods().begin(), methods().end(),
                                  [&](const Method& method) { return method.name == plan.method; });
  const bool known = named != methods().end();
  if (!plan.method.empty() && !(known && suits(*named))) {
    const std::string_view problem = known ? describe(named->kind) : "is not one of this group's";
    throw Failure(Status::usage, "the method '" + plan.method + "' " + std::string(problem),
                  choices(false));
  }
  if ((plan.group_size || plan.memory || plan.precompute || plan.reorder) &&
      !(known && named->takes_batch_options)) {
    throw Failure(Status::usage,
                  "--group-size, --memory, --precompute and --reorder need a --method that "
                  "takes them",
                  choices(true));
  }
  if (plan.reorder && named->kind == MethodKind::constant_time) {
    throw Failure(Status::usage, "--reorder depends on the exponents, so the constant-time '" +
                                     plan.method + "' cannot do it");
  }
}

std::unique_ptr<const Powers> Exponentiation::prepare(ByteView base, const Plan& plan) const {
  check_plan(plan, {MethodKind::constant_time, MethodKind::variable_time});
  const PhaseScope scope(Phase::precompute);
  return do_prepare(base, plan);
}

std::unique_ptr<const Powers> Exponentiation::prepare_for_secrets(ByteView base,
                                                                  const Plan& plan) const {
  check_plan(plan, {MethodKind::constant_time});
  return prepare(base, plan);
}

std::unique_ptr<const DoublePowers> Exponentiation::prepare_double_var(WordView k,
                                                                       const Plan& plan) const {
  check_plan(plan, {MethodKind::double_power});
  const PhaseScope scope(Phase::precompute);
  return do_prepare_double_var(k, plan);
}

}  // namespace xtr
