// Polynomials over the 2-adic integers, modulo the polynomial of a binary field: the ring whose
// residues mod 2 are that field. All of it is variable time.
#pragma once

#include <array>
#include <vector>

#include "arith/bignum.hpp"

namespace xtr::ecc2 {

class TwoAdicRing {
 public:
  // Sums and shifts work mod 2^kMaxBits. Where `bits` is given, it is less than that, and
  // the result is right mod 2^bits.
  static constexpr std::size_t kMaxBits = 320;
  using Coefficient = std::array<Word, kMaxBits / kWordBits>;
  struct Element {
    std::vector<Coefficient> coefficients;  // Of u^0 first.
  };

  // The exponents of the polynomial, highest first.
  explicit TwoAdicRing(std::span<const std::size_t> modulus);

  // Bit i is the coefficient of u^i.
  Element lift(const BigNum& polynomial) const;
  Element multiply(const Element& a, const Element& b, std::size_t bits) const;
  // Of w = 1 mod 8, which is known to one bit more. Each is the one that is 1 mod 4.
  Element root(const Element& w, std::size_t bits) const;
  Element inverse_root(const Element& w, std::size_t bits) const;
  // The product of the conjugates of x = 1 mod 4. It needs kNormGuardBits of room above `bits`.
  BigNum norm(Element x, std::size_t bits) const;
  static constexpr std::size_t kNormGuardBits = 16;

 private:
  std::size_t degree() const { return modulus_.front(); }
  Element with_modulus(Element x, std::size_t bits) const;
  BigNum trace(const Element& x) const;

  std::vector<std::size_t> modulus_;
  std::vector<BigNum> traces_;  // Of each u^i.
  Element one_;
};

TwoAdicRing::Element operator+(TwoAdicRing::Element a, const TwoAdicRing::Element& b);
TwoAdicRing::Element operator-(TwoAdicRing::Element a, const TwoAdicRing::Element& b);
TwoAdicRing::Element operator<<(TwoAdicRing::Element a, std::size_t bits);
TwoAdicRing::Element operator>>(TwoAdicRing::Element a, std::size_t bits);

}  // namespace xtr::ecc2
