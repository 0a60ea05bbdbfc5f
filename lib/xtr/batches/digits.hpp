// Exponents in Z[w], where w = P^2 mod q is the cube root of unity that the Frobenius map raises
// to.
//
// An exponent is a + bw with halves of half its length. Its digits in base W = 2^width are
// +-w^turn (g - mw). A row of the table has the powers g - mw in this order: m = 0 with g from 1 to
// W/2; then each m from 1 on, with g from m to W - 2m - 1. That is one from each orbit mod W.
#pragma once

#include "arith/scalar.hpp"
#include "batch/windows.hpp"
#include "core/group_spec.hpp"

namespace xtr::trace {

class UnitDigits {
 public:
  UnitDigits(const GroupSpec& spec, std::size_t width);

  // The values of g that go with m are [first, end). There are none once 3m > W.
  static Word first_of(Word m) { return Mask::is_zero(m).select(1, m); }
  Word end_of(Word m) const { return Mask::is_zero(m).select(base_ / 2 + 1, base_ - 2 * m); }

  // For an exponent below q, in constant time. There is a digit for each of Windows::rows().
  void recode(WordView exponent, std::span<batch::Digit> digits) const;

 private:
  // In two's complement, with a word to spare.
  using Half = std::array<Word, kMaxOrderBits / kWordBits / 2 + 2>;
  // a and b, with |a + bw| < 0.87 sqrt q.
  std::array<Half, 2> split(WordView exponent) const;
  batch::Digit take_digit(Word& a, Word& b) const;

  std::size_t width_;
  Word base_;
  std::size_t half_words_;
  std::size_t point_;            // In words, for the fractions.
  std::array<Words, 2> vector_;  // The lattice's e1 and e2.
  std::array<Words, 2> over_q_;  // Each of them over q.
};

}  // namespace xtr::trace
