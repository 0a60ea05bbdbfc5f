// Montgomery multiplication mod any odd p of b words, with R = 2^(64 b), alone and with a common
// multiplicand (Seo, section 2.1). Operands and results are b words, below p. Constant time.
// Each product of two words counts in tally.word_products.
#pragma once

#include "arith/bignum.hpp"

namespace xtr {

class Modulus {
 public:
  static constexpr std::size_t kMaxWords = 128;

  explicit Modulus(const BigNum& p);

  std::size_t words() const { return p_.size(); }

  // out = x y / R, and may be an operand. 2b^2 + b word products.
  void multiply(WordSpan out, WordView x, WordView y) const;
  // The same for y = x, in (3b^2 + 3b) / 2.
  void square(WordSpan out, WordView x) const;

 private:
  friend class CommonMultiplicand;

  Words p_;
  Word negated_inverse_;
};

// Figure 2.3, for any number t of products x c / R: (t + 1)b^2 + (2t - 1)b + 2t - 2 word products.
// With W = 2^64, x c / R is the sum of x[i] (c / W^(b-2-i)), over W^2. Those shifted residues of c
// are made once, and leave two steps of reduction to each product instead of b.
class CommonMultiplicand {
 public:
  explicit CommonMultiplicand(const Modulus& modulus) : modulus_(modulus) {}

  void set(WordView c);             // (b - 2)(b + 1) word products.
  void multiply(WordSpan x) const;  // In place; b^2 + 2b + 2.

 private:
  const Modulus& modulus_;
  Words c_;
  Words shifted_;  // Row k holds word k of each residue, for i from 0 to b - 2.
};

}  // namespace xtr
