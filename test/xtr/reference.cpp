#include "xtr/reference.hpp"

#include "xtr/family.hpp"

namespace xtr::test {

ReferenceField::Element ReferenceField::decode(ByteView bytes) const {
  const BigNum x1 = BigNum::from_bytes(bytes.first(p_.bytes()));
  const BigNum x2 = BigNum::from_bytes(bytes.last(p_.bytes()));
  return {-x2 % p_, (x1 - x2) % p_};
}

Bytes ReferenceField::encode(const Element& x) const {
  return element(p_, (x[1] - x[0]) % p_, -x[0] % p_);
}

ReferenceField::Element ReferenceField::add(const Element& x, const Element& y) const {
  return {(x[0] + y[0]) % p_, (x[1] + y[1]) % p_};
}

ReferenceField::Element ReferenceField::multiply(const Element& x, const Element& y) const {
  const BigNum top = x[1] * y[1];
  return {(x[0] * y[0] - top) % p_, (x[0] * y[1] + x[1] * y[0] - top) % p_};
}

ReferenceTraces::Polynomial ReferenceTraces::multiply(const Polynomial& a,
                                                      const Polynomial& b) const {
  std::array<ReferenceField::Element, 5> wide;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) wide[i + j] = f_.add(wide[i + j], f_.multiply(a[i], b[j]));
  }
  for (const std::size_t i : {4, 3}) {
    wide[i - 1] = f_.add(wide[i - 1], f_.multiply(wide[i], c_));
    wide[i - 2] = f_.subtract(wide[i - 2], f_.multiply(wide[i], f_.conjugate(c_)));
    wide[i - 3] = f_.add(wide[i - 3], wide[i]);
  }
  return {wide[0], wide[1], wide[2]};
}

// The trace of an element is that of the matrix that multiplies by it.
Bytes ReferenceTraces::trace(const BigNum& n) const {
  Polynomial x;
  x[1][0] = 1;
  Polynomial power;
  power[0][0] = 1;
  for (std::size_t i = n.bits(); i-- > 0;) {
    power = multiply(power, power);
    if (n.bit(i)) power = multiply(power, x);
  }
  ReferenceField::Element sum;
  for (std::size_t i = 0; i < 3; ++i, power = multiply(power, x)) sum = f_.add(sum, power[i]);
  return f_.encode(sum);
}

GroupSpec group_of(const BigNum& p, const BigNum& q) {
  GroupSpec spec;
  spec.family = &trace::kFamily;
  spec.p = p;
  spec.q = q;
  spec.m = 1;
  spec.g = trace::find_generator_var(spec, as_bytes("test"), {});
  return spec;
}

std::vector<KeyGroupPtr> on_all_backends(const GroupSpec& spec) {
  std::vector<KeyGroupPtr> groups;
  for (const trace::Backend& backend : all_backends(spec))
    groups.push_back(group_on(spec, backend));
  return groups;
}

Bytes element(const BigNum& p, const BigNum& x1, const BigNum& x2) {
  Bytes bytes = x1.to_bytes(p.bytes());
  append(bytes, x2.to_bytes(p.bytes()));
  return bytes;
}

std::vector<BigNum> all_below(Word bound) {
  std::vector<BigNum> all;
  for (Word x = 0; x < bound; ++x) all.emplace_back(x);
  return all;
}

Exponents exponents(const std::vector<BigNum>& numbers, const BigNum& q) {
  Exponents list(q.bits());
  for (const BigNum& number : numbers) list.add_var(number % q);
  return list;
}

}  // namespace xtr::test
