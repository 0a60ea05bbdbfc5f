#include "xtr/group.hpp"

#include "core/failure.hpp"
#include "xtr/fields/extension.hpp"
#include "xtr/powers/triple.hpp"
#include "xtr/powers/walk.hpp"

namespace xtr::trace {

TraceGroup::TraceGroup(const GroupSpec& spec, Backend backend)
    : KeyGroup(spec, backend.path),
      backend_(std::move(backend)),
      three_(Trace(backend_.field()).integer(3)),
      identity_(three_.bytes()),
      p_bytes_(spec.p.to_bytes()),
      order_(spec.q.to_words(ceil_div(spec.q.bits(), kWordBits))) {}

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

// c_q = 3. The Fibonacci chain has fewer products than the ladder, but more steps.
void TraceGroup::do_check_element(ByteView element) const {
  check_encoding(element);
  const Trace c(backend_.field(), element);
  const Trace power = backend_.climb ? ladder(backend_, c, order_, scalars()->bits())
                                     : follow_var(backend_, single_state(c),
                                                  Chain(Natural(order_), Rules::standard));
  validate(equal_var(power, three_), "the element does not have order q");
}

Triple<Trace> TraceGroup::triple_of_var(const PublicValue& y) const {
  const TraceField& f = backend_.field();
  Trace middle(f, y.element);
  Trace next(f, y.next);
  std::optional<Trace> previous = y.derived.empty()
                                      ? previous_trace_var(Trace(f, generator()), middle, next)
                                      : Trace(f, y.derived);
  validate(previous.has_value(), "the two traces do not determine the one before them",
           "a key like this cannot verify signatures; make a new one");
  return {std::move(previous).value(), std::move(middle), std::move(next)};
}

Bytes TraceGroup::check_next(const PublicValue& value) const {
  check_encoding(value.next);
  const Recycling recycling(backend_.field());
  const Triple<Trace> s = triple_of_var(value);
  validate(is_consistent_var(Trace(backend_.field(), generator()), s),
           "the trace is not consistent with the public element");
  return s.previous.bytes();
}

}  // namespace xtr::trace
