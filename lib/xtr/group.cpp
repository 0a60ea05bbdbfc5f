#include "xtr/group.hpp"

#include "core/failure.hpp"
#include "xtr/fields/extension.hpp"
#include "xtr/powers/triple.hpp"

namespace xtr::trace {
namespace {

// Fewer items than this are quicker one at a time, each across all the lanes.
constexpr std::size_t kWorthLanes = 6;

}  // namespace

TraceGroup::TraceGroup(const GroupSpec& spec, Backend backend)
    : KeyGroup(spec, backend.path),
      backend_(std::move(backend)),
      order_check_(this->spec(), backend_),
      identity_(Trace(backend_.field()).integer(3).bytes()),
      p_bytes_(spec.p.to_bytes()) {}

std::vector<Primitive> TraceGroup::primitives() const {
  if (spec().m == 1) return {};
  return extension_primitives(spec(), backend_.vectors);
}

// -1 would publish the identity as c_(k+1), and the other two leave c_(k-1) undetermined. They
// are the roots of k^2 + k + 1, as P^2 - P + 1 = 0 mod q.
Mask TraceGroup::allows_secret(const Scalar& k) const {
  const ScalarField& field = *scalars();
  Scalar one;
  one.words[0] = 1;
  const Scalar next = field.add(k, one);
  return ~(next.is_zero() | field.add(field.multiply(k, next), one).is_zero());
}

bool TraceGroup::is_identity_var(ByteView element) const {
  return std::equal(element.begin(), element.end(), identity_.begin(), identity_.end());
}

void TraceGroup::check_encoding(ByteView element) const {
  validate(element.size() == identity_.size(), "the element has the wrong length: it takes " +
                                                   std::to_string(identity_.size()) +
                                                   " bytes in this group");
  for (std::size_t at = 0; at < element.size(); at += p_bytes_.size()) {
    validate(std::memcmp(&element[at], p_bytes_.data(), p_bytes_.size()) < 0,
             "a coordinate of the element is not reduced mod p");
  }
  validate(!is_identity_var(element), "the element is the identity");
}

void TraceGroup::do_check_element(ByteView element) const {
  check_encoding(element);
  const Recycling recycling(backend_.field());
  order_check_.check_var(Trace(backend_.field(), element));
}

Triple<Trace> TraceGroup::triple_of_var(const PublicValue& y) const {
  const TraceField& f = backend_.field();
  Trace middle(f, y.element);
  Trace next(f, y.next);
  Trace previous = y.derived.empty() ? previous_trace_var(Trace(f, generator()), middle, next)
                                     : Trace(f, y.derived);
  return {std::move(previous), std::move(middle), std::move(next)};
}

Bytes TraceGroup::check_next(const PublicValue& value) const {
  check_encoding(value.next);
  const TraceField& f = backend_.field();
  const Recycling recycling(f);
  return previous_trace_var({f, generator()}, {f, value.element}, {f, value.next}).bytes();
}

// check_public, with a value in each lane. It does not say which one has failed.
void TraceGroup::check_side_by_side(std::span<PublicValue> values) const {
  const TraceField& f = *backend_.widest().field;
  const Recycling recycling(f);
  std::vector<ByteView> elements;
  std::vector<ByteView> paired;
  std::vector<ByteView> nexts;
  for (const PublicValue& value : values) {
    check_encoding(elements.emplace_back(value.element));
    if (value.next.empty()) continue;
    check_encoding(nexts.emplace_back(value.next));
    paired.emplace_back(value.element);
  }
  order_check_.check_var(Trace::in_lanes(f, elements));
  if (nexts.empty()) return;
  std::vector<Bytes> derived(nexts.size());
  f.encode(derived, previous_trace_var({f, generator()}, Trace::in_lanes(f, paired),
                                       Trace::in_lanes(f, nexts))
                        .words());
  auto found = derived.begin();
  for (PublicValue& value : values) {
    if (!value.next.empty()) value.derived = std::move(*found++);
  }
}

std::vector<std::optional<Failure>> TraceGroup::check_publics(std::span<PublicValue> values) const {
  if (!backend_.lanes) return KeyGroup::check_publics(values);
  const PhaseScope scope(Phase::validate);
  const auto all_pass = [this](std::span<PublicValue> some) {
    try {
      check_side_by_side(some);
      return true;
    } catch (const Failure&) {
      return false;
    }
  };
  std::vector<std::optional<Failure>> failures(values.size());
  for (std::size_t first = 0; first < values.size(); first += kLanes) {
    const auto some = values.subspan(first, std::min(kLanes, values.size() - first));
    if (some.size() >= kWorthLanes && all_pass(some)) continue;
    std::ranges::move(KeyGroup::check_publics(some), &failures[first]);
  }
  return failures;
}

}  // namespace xtr::trace
