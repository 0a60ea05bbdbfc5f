// For the tests with m = 1: tiny groups, and traces by a method that shares nothing with ours.
#pragma once

#include "support/backends.hpp"

namespace xtr::test {

// GF(p^2) on BIGNUM, as u + va with a^2 = -1 - a.
class ReferenceField {
 public:
  using Element = std::array<BigNum, 2>;

  explicit ReferenceField(BigNum p) : p_(std::move(p)) {}

  Element decode(ByteView bytes) const;
  Bytes encode(const Element& x) const;
  Element conjugate(const Element& x) const { return {(x[0] - x[1]) % p_, -x[1] % p_}; }
  Element add(const Element& x, const Element& y) const;
  Element subtract(const Element& x, const Element& y) const { return add(x, {-y[0], -y[1]}); }
  Element multiply(const Element& x, const Element& y) const;

 private:
  BigNum p_;
};

// c_n for any c: the trace of X^n mod X^3 - cX^2 + c'X - 1.
class ReferenceTraces {
 public:
  ReferenceTraces(const BigNum& p, ByteView c) : f_(p), c_(f_.decode(c)) {}
  Bytes trace(const BigNum& n) const;

 private:
  using Polynomial = std::array<ReferenceField::Element, 3>;
  Polynomial multiply(const Polynomial& a, const Polynomial& b) const;

  ReferenceField f_;
  ReferenceField::Element c_;
};

// (p, q)
constexpr std::pair<Word, Word> kTinyGroups[] = {{5, 7},    {11, 37},  {17, 13},  {23, 13},
                                                 {29, 271}, {41, 547}, {59, 163}, {101, 37}};
GroupSpec group_of(const BigNum& p, const BigNum& q);

// The group with each of all_backends().
std::vector<KeyGroupPtr> on_all_backends(const GroupSpec& spec);

// The bytes of x1 a + x2 a^2.
Bytes element(const BigNum& p, const BigNum& x1, const BigNum& x2);
std::vector<BigNum> all_below(Word bound);
Exponents exponents(const std::vector<BigNum>& numbers, const BigNum& q);

}  // namespace xtr::test
