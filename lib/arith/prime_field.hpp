// GF(p) for an odd prime of up to 2,078 bits: portable, constant time, with no allocation.
//
// A residue x is held as xR mod p, in N signed limbs of w bits, with R = 2^(wN). It is *reduced* if
// every limb but the top one is in [0, 2^w) and its value is within R/128 of zero; all that
// PrimeField returns is. Residues are added and subtracted limb by limb, and a sum of k reduced
// ones has *weight* k. A product's weight is that of its factors, multiplied. The limits are
// kMaxWeight for a residue, and kMaxProductWeight for all that goes into one reduction.
//
// Nothing here adds to `tally`: each family counts these calls in the unit of its own paper.
#pragma once

#include <array>

#include "arith/bignum.hpp"
#include "arith/mask.hpp"
#include "arith/unroll.hpp"

namespace xtr {

constexpr Word kMaxWeight = 7;
constexpr Word kMaxProductWeight = 40;

// w. A column of a reduction is below 41N 2^(2w), which has to be below 2^127.
constexpr std::size_t residue_limb_bits(std::size_t limbs) { return limbs == 3 ? 60 : 58; }
// p < R/1024.
constexpr std::size_t max_prime_bits(std::size_t limbs) {
  return limbs * residue_limb_bits(limbs) - 10;
}

template <std::size_t N>
struct Residue {
  std::array<Word, N> limbs;  // In two's complement.

  friend Residue operator+(const Residue& a, const Residue& b) {
    Residue sum;
    repeat<N>([&](std::size_t i) XTR_INLINE { sum.limbs[i] = a.limbs[i] + b.limbs[i]; });
    return sum;
  }
  friend Residue operator-(const Residue& a, const Residue& b) {
    Residue difference;
    repeat<N>([&](std::size_t i) XTR_INLINE { difference.limbs[i] = a.limbs[i] - b.limbs[i]; });
    return difference;
  }
  friend Residue operator-(const Residue& a) { return Residue{} - a; }

  friend Residue select(Mask mask, const Residue& if_true, Residue if_false) {
    mask.copy_if(if_false.limbs, if_true.limbs);
    return if_false;
  }
};

// An integer product of residues, or a sum of them, that awaits its reduction.
template <std::size_t N>
struct Product {
  std::array<SignedWide, 2 * N - 1> columns;

  friend Product operator+(Product a, const Product& b) {
    for (std::size_t i = 0; i < a.columns.size(); ++i) a.columns[i] += b.columns[i];
    return a;
  }
  friend Product operator-(Product a, const Product& b) {
    for (std::size_t i = 0; i < a.columns.size(); ++i) a.columns[i] -= b.columns[i];
    return a;
  }
};

// N is one of the counts of with_limbs_for().
template <std::size_t N>
class PrimeField {
 public:
  using Element = Residue<N>;
  static constexpr std::size_t kLimbBits = residue_limb_bits(N);

  explicit PrimeField(const BigNum& p);

  std::size_t bits() const { return bits_; }
  std::size_t bytes() const { return ceil_div(bits_, 8); }
  const Element& one() const { return one_; }

  // From an integer below R/128, and to the one in [0, p). Bytes are big-endian.
  Element integer(Word value) const;
  Element decode(ByteView bytes) const;
  void encode(ByteSpan bytes, const Element& x) const;
  // The limbs of that integer in [0, p).
  std::array<Word, N> canonical(const Element& x) const;
  Mask is_zero(const Element& x) const { return Mask::is_zero(canonical(x)); }

  // The same residue with weight 1, for N word products.
  Element settle(const Element& x) const;

  // ab: one product and one reduction.
  Element multiply(const Element& a, const Element& b) const;
  // ab + cd: two products and one reduction.
  Element multiply_add(const Element& a, const Element& b, const Element& c,
                       const Element& d) const;
  // The two halves of multiply(), for products that are used more than once.
  static Product<N> product(const Element& a, const Element& b);
  Element reduce(const Product<N>& x) const;

  // 1/x, or 0 for 0. It takes as long as some 40 multiplications.
  Element invert(const Element& x) const;
  Element invert_var(const Element& x) const;

 private:
  template <class Column>
  Element montgomery(Column column) const;

  std::size_t bits_;
  Element p_;
  Word negated_inverse_;
  Element one_;
  Element r_squared_;
  Element shifted_p_;        // p 2^s, in [R/512, R/256).
  std::int64_t reciprocal_;  // Of its top limb.
};

// Calls action.operator()<N>() with the least N that holds a prime of this many bits.
template <class Action>
auto with_limbs_for(std::size_t bits, Action action) {
  const std::size_t least =
      bits <= max_prime_bits(3) ? 3 : ceil_div(bits + 10, residue_limb_bits(4));
  return with_size(std::index_sequence<3, 4, 5, 7, 9, 12, 18, 26, 36>(), least, action);
}

}  // namespace xtr
