// Montgomery's chains, for any recurrence R of recurrences.hpp: the ladder, and the Euclidean
// chain ("PRAC") that Stam and Lenstra's section 7 puts to single and double exponentiation.
#pragma once

#include <utility>

#include "arith/natural.hpp"

namespace xtr::lucas {

// v_n and v_(n+1), in constant time, for n below 2^bits and a base as add() wants its difference.
template <class R, class Term>
std::pair<Term, Term> ladder(const R& r, const Term& base, WordView n, std::size_t bits) {
  Term low = r.identity();
  Term high = base;
  for (std::size_t position = bits; position-- > 0;) {
    const Mask bit = Mask::from_bit(bits_at(n, position));
    const Term sum = r.add(low, high, base);
    const Term doubled = r.twice(select(bit, high, low));
    low = select(bit, sum, doubled);
    high = select(bit, doubled, sum);
  }
  return {low, high};
}

// The terms of index u, v and u - v.
template <class Term>
struct Triple {
  Term a;
  Term b;
  Term c;
};

// For d > e: applies the first of Montgomery's nine rules that fits. Each keeps ud + ve.
template <class R, class Term>
void apply_rule_var(const R& r, Natural& d, Natural& e, Triple<Term>& terms) {
  const auto f = [&](const Term& x, const Term& y, const Term& z) { return r.add_var(x, y, z); };
  const Term& a = terms.a;
  const Term& b = terms.b;
  const Term& c = terms.c;
  const Word d3 = d.mod_3();
  const Word e3 = e.mod_3();
  const bool close = ratio_at_most(d, e, 5, 4);
  const bool same_parity = d.is_odd() == e.is_odd();
  const bool subtracts = ratio_at_most(d, e, 4) && !(close && same_parity && d3 == e3);

  if (close && (d3 + e3) % 3 == 0) {  // Rule 1: ((2d - e)/3, (2e - d)/3)
    Natural third = d;
    (third += e).divide_by_3();
    d -= third;
    e -= third;
    const Term t = f(a, b, c);
    terms = {f(t, a, b), f(t, b, a), c};
  } else if (subtracts) {  // Rule 3: (d - e, e)
    d -= e;
    terms = {a, f(a, b, c), b};
  } else if (same_parity) {  // Rules 2 and 4: ((d - e)/2, e)
    (d -= e).halve();
    terms = {r.twice(a), f(a, b, c), c};
  } else if (d.is_even()) {  // Rule 5: (d/2, e)
    d.halve();
    terms = {r.twice(a), b, f(a, c, b)};
  } else if (d3 == 0) {  // Rule 6: (d/3 - e, e)
    d.divide_by_3() -= e;
    const Term doubled = r.twice(a);
    terms = {f(doubled, a, a), f(doubled, f(a, b, c), c), b};
  } else if ((d3 + e3) % 3 == 0) {  // Rule 7: ((d - 2e)/3, e)
    ((d -= e) -= e).divide_by_3();
    terms = {f(r.twice(a), a, a), f(f(a, b, c), a, b), c};
  } else if (d3 == e3) {  // Rule 8: ((d - e)/3, e)
    (d -= e).divide_by_3();
    terms = {f(r.twice(a), a, a), f(a, b, c), f(a, c, b)};
  } else {  // Rule 9: (d, e/2)
    e.halve();
    terms = {a, r.twice(b), f(c, b, a)};
  }
}

template <class R, class Term>
Term fibonacci_var(const R& r, const Term& base, const Natural& n);

// The term of index ud + ve.
template <class R, class Term>
Term euclid_var(const R& r, Natural d, Natural e, Triple<Term> terms) {
  if (e.is_zero()) return fibonacci_var(r, terms.a, d);
  if (d.is_zero()) return fibonacci_var(r, terms.b, e);
  std::size_t twos = 0;
  std::size_t threes = 0;
  for (; d.is_even() && e.is_even(); ++twos) {
    d.halve();
    e.halve();
  }
  for (; d.mod_3() == 0 && e.mod_3() == 0; ++threes) {
    d.divide_by_3();
    e.divide_by_3();
  }
  while (d != e) {
    if (d < e) {
      std::swap(d, e);
      std::swap(terms.a, terms.b);
    }
    apply_rule_var(r, d, e, terms);
  }
  Term result = fibonacci_var(r, r.add_var(terms.a, terms.b, terms.c), d);
  for (; twos > 0; --twos) result = r.twice(result);
  for (; threes > 0; --threes) result = r.add_var(r.twice(result), result, result);
  return result;
}

// The base's n-th term. With n = a + b in the golden ratio, the first half of the chain is all
// rule 3. It starts from u = 2 and v = 1, as u = v would have the identity for its difference.
template <class R, class Term>
Term fibonacci_var(const R& r, const Term& base, const Natural& n) {
  if (n.is_zero()) return r.identity();
  if (n == 1) return base;
  GoldenSplit split = golden_split_var(n);
  return euclid_var(r, split.a, split.b -= split.a, Triple<Term>{r.twice(base), base, base});
}

}  // namespace xtr::lucas
