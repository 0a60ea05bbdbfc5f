#include "core/domain.hpp"

#include "core/advice.hpp"
#include "core/failure.hpp"

namespace xtr {
namespace {

std::string_view describe(MethodKind kind) {
  if (kind == MethodKind::constant_time) return "computes single powers";
  if (kind == MethodKind::variable_time) return "computes single powers in variable time";
  return "computes double powers in variable time";
}

bool is_among(std::initializer_list<MethodKind> kinds, const Method& method) {
  return std::find(kinds.begin(), kinds.end(), method.kind) != kinds.end();
}

}  // namespace

Evaluate each_power(std::function<Bytes(WordView n)> power) {
  return [each = std::move(power)](const Work& work) {
    for (std::size_t i = 0; i < work.powers.size(); ++i) work.powers[i] = each(work.a[i]);
  };
}

Evaluate each_pair(std::function<Bytes(WordView a, WordView b)> power) {
  return [each = std::move(power)](const Work& work) {
    for (std::size_t i = 0; i < work.powers.size(); ++i) {
      work.powers[i] = each(work.a[i], (*work.b)[i]);
    }
  };
}

std::vector<Bytes> Powers::raise(const Exponents& exponents) const {
  const PhaseScope scope(Phase::exponentiate, method_);
  std::vector<Bytes> powers(exponents.size());
  evaluate_({exponents, nullptr, powers});
  wipe_stack();
  return powers;
}

std::vector<PublicValue> Powers::public_values(const Exponents& secrets) const {
  const PhaseScope scope(Phase::exponentiate, method_);
  std::vector<Bytes> powers(secrets.size());
  std::vector<Bytes> next(secrets.size());
  evaluate_({secrets, nullptr, powers, has_next_ ? next : std::span<Bytes>()});
  wipe_stack();
  std::vector<PublicValue> values(powers.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = {std::move(powers[i]), std::move(next[i])};
  }
  return values;
}

std::vector<Bytes> PublicPowers::run(const Exponents& a, const Exponents* b) const {
  const PhaseScope scope(Phase::exponentiate, method_);
  std::vector<Bytes> powers(a.size());
  evaluate_({a, b, powers});
  return powers;
}

std::vector<const Method*> Domain::methods() const {
  std::vector<const Method*> own;
  for (const Method& method : methods_) {
    if (has(method)) own.push_back(&method);
  }
  return own;
}

const Method* Domain::find(std::string_view name) const {
  for (const Method& method : methods_) {
    if (method.name == name && has(method)) return &method;
  }
  return nullptr;
}

void Domain::check_element(ByteView element) const {
  const PhaseScope scope(Phase::validate);
  do_check_element(element);
}

void Domain::check_request(const Request& request, std::initializer_list<MethodKind> kinds) const {
  const auto choices = [&](bool with_bundles) {
    std::string names;
    for (const Method* method : methods()) {
      if (is_among(kinds, *method) && (method->serves == Serves::bundles || !with_bundles)) {
        names += (names.empty() ? "" : ", ") + std::string(method->name);
      }
    }
    return names.empty() ? "no method here does" : "the methods for this job are " + names;
  };
  const Method* named = find(request.method);
  if (!request.method.empty() && !(named && is_among(kinds, *named))) {
    const std::string_view problem = named ? describe(named->kind) : "is not one of this group's";
    throw Failure(Status::usage, "the method '" + request.method + "' " + std::string(problem),
                  choices(false));
  }
  if ((request.bundle_size || request.memory || request.precompute || request.reorder) &&
      !(named && named->serves == Serves::bundles)) {
    throw Failure(Status::usage, "the batch options need a method that takes them",
                  {Advice::batch_options, choices(true)});
  }
  if (request.reorder && named->kind == MethodKind::constant_time) {
    throw Failure(Status::usage,
                  "reordering depends on the exponents, so the constant-time '" + request.method +
                      "' cannot do it",
                  Advice::no_reorder);
  }
}

// The named method, or else the cheapest of the first kind; of two alike, the earlier row.
const Method& Domain::choose(const Job& job, std::initializer_list<MethodKind> kinds) const {
  check_request(job.request, kinds);
  if (const Method* named = find(job.request.method)) return *named;
  const Method* best = nullptr;
  double least = 0;
  for (const Method& method : methods_) {
    if (method.kind != *kinds.begin() || !method.cost || !has(method)) continue;
    if (job.request.one_at_a_time && method.serves == Serves::bundles) continue;
    const double cost = method.cost(job);
    if (best && cost >= least) continue;
    best = &method;
    least = cost;
  }
  if (!best) throw std::logic_error("a family lacks a default method");
  return *best;
}

Powers Domain::prepare(ByteView base, const Request& request) const {
  const Job job = {*this, request, base};
  const Method& method = choose(job, {MethodKind::constant_time});
  const PhaseScope scope(Phase::precompute);
  Powers powers;
  powers.method_ = method.name;
  powers.evaluate_ = method.prepare(job);
  powers.has_next_ = has_next();
  return powers;
}

PublicPowers Domain::prepare_job_var(const Job& job,
                                     std::initializer_list<MethodKind> kinds) const {
  const Method& method = choose(job, kinds);
  const PhaseScope scope(Phase::precompute);
  PublicPowers powers;
  powers.method_ = method.name;
  powers.evaluate_ = method.prepare(job);
  return powers;
}

PublicPowers Domain::prepare_var(ByteView base, const Request& request) const {
  return prepare_job_var({*this, request, base},
                         {MethodKind::constant_time, MethodKind::variable_time});
}

PublicPowers Domain::prepare_pair_var(WordView k, const Request& request) const {
  return prepare_job_var({*this, request, generator(), nullptr, k}, {MethodKind::double_power});
}

}  // namespace xtr
