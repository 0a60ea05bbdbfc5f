// The numbers that define a group, before anything is checked or computed from them.
#pragma once

#include <string>
#include <vector>

#include "arith/bignum.hpp"

namespace xtr {

struct Family;

// Of GF(p^2m), as 2m times those of p; of a modp prime.
constexpr std::size_t kMaxFieldBits = 4096;
constexpr std::size_t kMaxExtension = 14;  // m

// Members that a family does not use are zero or empty.
struct GroupSpec {
  std::string name;  // Empty unless it is a named group.
  const Family* family = nullptr;
  BigNum p;
  BigNum q;
  Bytes g;
  std::size_t m = 0;                    // xtr: the group lies in GF(p^6m).
  BigNum binomial;                      // xtr: w for X^2m - w, or 0 for the all-one polynomial.
  std::vector<std::size_t> polynomial;  // ecc2: the exponents, highest first.
  BigNum a;                             // ecc2, montgomery
  BigNum b;                             // ecc2
  std::size_t cofactor = 0;             // ecc2

  bool operator==(const GroupSpec&) const = default;
};

// The bits of p, or the degree of a binary field.
std::size_t field_bits(const GroupSpec& spec);

// The name, or "custom".
std::string display_name(const GroupSpec& spec);

// Of a binary curve, as an integer: bit i is the coefficient of u^i.
BigNum field_polynomial(const GroupSpec& spec);

}  // namespace xtr
