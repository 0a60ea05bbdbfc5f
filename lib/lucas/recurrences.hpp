// The two recurrences of Stam and Lenstra's section 7. Term n is v_n, and v_(-n) = v_n.
//
// add(x, y, z) is v_(m+n) from v_m, v_n and v_(m-n); given v_(m+n), it is v_(m-n). It needs a z
// that decode() made, of an element of order q. add_var takes any terms of that subgroup.
#pragma once

#include "arith/counters.hpp"
#include "arith/prime_field.hpp"
#include "core/group_spec.hpp"

namespace xtr::lucas {

template <std::size_t N>
class CountingField : public PrimeField<N> {
 public:
  using PrimeField<N>::PrimeField;

  Residue<N> multiply(const Residue<N>& a, const Residue<N>& b) const {
    ++tally.multiplications;
    return PrimeField<N>::multiply(a, b);
  }
  Residue<N> square(const Residue<N>& a) const {
    ++tally.squarings;
    return PrimeField<N>::multiply(a, a);
  }
  Residue<N> invert(const Residue<N>& a) const {
    ++tally.inversions;
    return PrimeField<N>::invert(a);
  }
};

// LUC: v_n is the trace over GF(p) of g^n, for g in GF(p^2) of norm 1. Terms have weight 1.
class Luc {
 public:
  static constexpr std::size_t kLimbs = 9;
  using Term = Residue<kLimbs>;

  explicit Luc(const GroupSpec& spec) : field_(spec.p), two_(field_.integer(2)) {}

  Term identity() const { return two_; }
  bool is_identity_var(const Term& x) const { return field_.is_zero(x - two_).declassify(); }
  Term decode(ByteView bytes) const { return field_.decode(bytes); }
  void encode(ByteSpan bytes, const Term& x) const { field_.encode(bytes, x); }

  // 1M.
  Term add(const Term& x, const Term& y, const Term& z) const {
    return field_.settle(field_.multiply(x, y) - z);
  }
  Term add_var(const Term& x, const Term& y, const Term& z) const { return add(x, y, z); }
  // 1S.
  Term twice(const Term& x) const { return field_.settle(field_.square(x) - two_); }

 private:
  CountingField<kLimbs> field_;
  Term two_;
};

// v_n is x(nP) = X/Z on y^2 = x^3 + a x^2 + x. Coordinates have weight 1, and products 4 at most.
class MontgomeryCurve {
 public:
  static constexpr std::size_t kLimbs = 5;
  using Element = Residue<kLimbs>;

  struct Term {
    Element x;
    Element z;

    friend Term select(Mask mask, const Term& if_true, const Term& if_false) {
      return {select(mask, if_true.x, if_false.x), select(mask, if_true.z, if_false.z)};
    }
  };

  explicit MontgomeryCurve(const GroupSpec& spec) : field_(spec.p) {
    const BigNum half = (spec.p + 1) / 2;
    a24_ = field_.decode(((spec.a + 2) * half * half % spec.p).to_bytes(field_.bytes()));
  }

  Term identity() const { return {field_.one(), {}}; }
  bool is_identity_var(const Term& p) const { return field_.is_zero(p.z).declassify(); }
  // Infinity is written as 0, which is otherwise the x of a point of order 2.
  Term decode(ByteView bytes) const {
    const Element x = field_.decode(bytes);
    return select(field_.is_zero(x), identity(), Term{x, field_.one()});
  }
  void encode(ByteSpan bytes, const Term& p) const {
    field_.encode(bytes, field_.multiply(p.x, field_.invert(p.z)));
  }

  // 3M + 2S, as the Z of the difference is 1.
  Term add(const Term& p, const Term& q, const Term& difference) const {
    const Element u = field_.multiply(p.x - p.z, q.x + q.z);
    const Element v = field_.multiply(p.x + p.z, q.x - q.z);
    return {field_.square(u + v), field_.multiply(difference.x, field_.square(u - v))};
  }
  // 4M + 2S. With infinity as the difference, the formula would give (0 : 0).
  Term add_var(const Term& p, const Term& q, const Term& difference) const {
    if (is_identity_var(difference)) return twice(p);
    const Term sum = add(p, q, difference);
    return {field_.multiply(difference.z, sum.x), sum.z};
  }
  // 3M + 2S.
  Term twice(const Term& p) const {
    const Element sum = field_.square(p.x + p.z);
    const Element difference = field_.square(p.x - p.z);
    const Element four_xz = sum - difference;
    return {field_.multiply(sum, difference),
            field_.multiply(four_xz, difference + field_.multiply(a24_, four_xz))};
  }

 private:
  CountingField<kLimbs> field_;
  Element a24_;  // (a + 2)/4
};

}  // namespace xtr::lucas
