#include "xtr/group_base.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "xtr/extension.hpp"

namespace xtr::trace {
namespace {

// Every method of the family. TraceGroup picks among them.
constexpr Method kMethods[] = {
    {"ladder", MethodKind::constant_time},      {"table", MethodKind::constant_time},
    {"kway", MethodKind::constant_time, true},  {"fibonacci", MethodKind::variable_time},
    {"split", MethodKind::variable_time},       {"frobenius", MethodKind::variable_time},
    {"full-field", MethodKind::variable_time},  {"euclid", MethodKind::double_power},
    {"euclid-basic", MethodKind::double_power}, {"euclid-extended", MethodKind::double_power},
    {"two-ladders", MethodKind::double_power},  {"matrix", MethodKind::double_power},
    {"tables", MethodKind::double_power},
};

// P = p^m.
BigNum subfield_size(const GroupSpec& spec) {
  BigNum size = 1;
  for (std::size_t i = 0; i < spec.m; ++i) size = size * spec.p;
  return size;
}

}  // namespace

GroupBase::GroupBase(GroupSpec numbers, CpuPaths paths, Bytes identity, bool has_frobenius)
    : Group(std::move(numbers)),
      paths_(paths),
      identity_(std::move(identity)),
      p_bytes_(spec().p.to_bytes()),
      order_(spec().q.to_words(ceil_div(spec().q.bits(), kWordBits))) {
  for (const Method& method : kMethods) {
    if (has_frobenius || method.name != "frobenius") methods_.push_back(method);
  }
}

double GroupBase::multiplications(const Counts& counts) const {
  return static_cast<double>(counts.products + counts.reductions) / 2;
}

std::vector<Primitive> GroupBase::primitives() const {
  if (spec().m == 1) return {};
  return extension_primitives(spec(), paths_);
}

// -1 would publish the identity as c_(k+1), and the other two leave c_(k-1) undetermined. They
// are the roots of k^2 + k + 1, as P^2 - P + 1 = 0 mod q.
Mask GroupBase::allows_secret(const Scalar& k) const {
  const ScalarField& field = *scalars();
  Scalar one;
  one.words[0] = 1;
  const Scalar next = field.add(k, one);
  return ~(next.is_zero() | field.add(field.multiply(k, next), one).is_zero());
}

bool GroupBase::is_identity_var(ByteView element) const {
  return std::equal(element.begin(), element.end(), identity_.begin(), identity_.end());
}

void GroupBase::check_encoding(ByteView element) const {
  validate(element.size() == identity_.size(), "the element has the wrong length: it takes " +
                                                   std::to_string(identity_.size()) +
                                                   " bytes in this group");
  for (std::size_t at = 0; at < element.size(); at += p_bytes_.size()) {
    validate(std::memcmp(&element[at], p_bytes_.data(), p_bytes_.size()) < 0,
             "a coordinate of the element is not reduced mod p");
  }
  validate(!is_identity_var(element), "the element is the identity");
}

void GroupBase::do_check_element(ByteView element) const {
  check_encoding(element);
  validate(order_divides_q_var(element), "the element does not have order q");
}

Bytes GroupBase::do_check_next(const PublicValue& value) const {
  check_encoding(value.next);
  return previous_trace_var(value);
}

// F(c, X) is irreducible if c_(P+1) is outside GF(P), and then its roots have orders that divide
// P^2 - P + 1.
Bytes GroupBase::find_generator_var(ByteView seed) const {
  const auto power = [&](ByteView c, const BigNum& n) {
    return ladder_var(c, n.to_words(ceil_div(n.bits(), kWordBits)), n.bits());
  };
  const BigNum size = subfield_size(spec());
  const BigNum cofactor = (size * size - size + 1) / spec().q;
  const std::size_t width = p_bytes_.size() + 16;
  for (std::size_t attempt = 0;; ++attempt) {
    const Bytes draw = hash("params/g", 2 * spec().m * width, {seed, four_bytes(attempt)});
    Bytes c;
    for (std::size_t at = 0; at < draw.size(); at += width) {
      const BigNum coordinate = BigNum::from_bytes(ByteView(draw).subspan(at, width)) % spec().p;
      append(c, coordinate.to_bytes(p_bytes_.size()));
    }
    if (is_in_subfield_var(power(c, size + 1))) continue;
    if (Bytes g = power(c, cofactor); !is_identity_var(g)) return g;
  }
}

}  // namespace xtr::trace
