// The double exponentiations that stay among the traces: c_(a+bk) from c and S_k. Each points to
// its field.
#pragma once

#include "core/serial.hpp"
#include "xtr/ladder.hpp"
#include "xtr/recode.hpp"
#include "xtr/triple.hpp"

namespace xtr::trace {

// Stam-Lenstra 3.1 and its variants.
template <TraceField F, class Element = typename F::Element>
class EuclidPowers final : public SerialDoublePowers {
 public:
  EuclidPowers(const F& f, const Element& c, const Triple<Element>& s, Rules rules)
      : f_(f), rules_(rules), state_(double_state(c, step_back(f, c, s))) {}

  std::string_view method() const override {
    if (rules_ == Rules::basic) return "euclid-basic";
    return rules_ == Rules::extended ? "euclid-extended" : "euclid";
  }

 private:
  Bytes power_var(WordView a, WordView b) const override {
    return f_.encode(follow_var(f_, state_, Chain(Natural(b), Natural(a), rules_)));
  }

  const F& f_;
  Rules rules_;
  ChainState<Element> state_;
};

// Stam-Lenstra 2.5: one ladder carries on from S_k, and a second raises its result.
template <TraceField F, class Element = typename F::Element>
class TwoLadderPowers final : public SerialDoublePowers {
 public:
  TwoLadderPowers(const F& f, const Element& c, const Triple<Element>& s, const BigNum& q)
      : f_(f),
        q_(q),
        c_(c),
        start_{f.twice(s.middle), f.cross(s.next, c, s.middle, f.conjugate(s.previous)),
               f.twice(s.next)} {}
  std::string_view method() const override { return "two-ladders"; }

 private:
  Bytes power_var(WordView a, WordView b) const override {
    const std::size_t bits = q_.bits();
    const std::optional<Nested> nested = nest_var(a, b, bits, q_);
    if (!nested) return f_.encode(ladder(f_, c_, a, bits));
    const Element inner = trace_from(f_, climb(f_, c_, start_, nested->inner, bits), nested->inner);
    return f_.encode(ladder(f_, inner, nested->outer, bits));
  }

  const F& f_;
  const BigNum& q_;
  Element c_;
  Triple<Element> start_;  // S_(2k+1)
};

// Lenstra-Verheul 2.48: c_(e+k) = S_k M_0^-1 S_e for e = a/b, and then its b-th power. The first
// two factors do not depend on the exponents.
template <TraceField F, class Element = typename F::Element>
class MatrixPowers final : public SerialDoublePowers {
 public:
  MatrixPowers(const F& f, const Element& c, const Triple<Element>& s, const BigNum& q)
      : f_(f), q_(q), c_(c), column_(centre_column(f, c, s)) {}
  std::string_view method() const override { return "matrix"; }

 private:
  Bytes power_var(WordView a, WordView b) const override {
    const std::size_t bits = q_.bits();
    const std::optional<Nested> nested = nest_var(a, b, 0, q_);
    if (!nested) return f_.encode(ladder(f_, c_, a, bits));
    const Triple<Element> s = triple_var(f_, c_, nested->inner, bits);
    const Element inner = f_.add(
        f_.add(f_.multiply(s.previous, column_.previous), f_.multiply(s.middle, column_.middle)),
        f_.multiply(s.next, column_.next));
    return f_.encode(ladder(f_, inner, nested->outer, bits));
  }

  const F& f_;
  const BigNum& q_;
  Element c_;
  Triple<Element> column_;
};

}  // namespace xtr::trace
