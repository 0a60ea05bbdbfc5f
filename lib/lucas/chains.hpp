// Montgomery's chains, for any recurrence R of recurrences.hpp: the ladder, and the Euclidean
// chain ("PRAC") that Stam and Lenstra's section 7 puts to single and double exponentiation.
#pragma once

#include <utility>

#include "arith/natural.hpp"
#include "core/step_log.hpp"

namespace xtr::lucas {

// v_n and v_(n+1), in constant time, for n below 2^bits and a base as add() wants its difference.
template <class R, class Term, class Log = const NoStepLog>
std::pair<Term, Term> ladder(const R& r, const Term& base, WordView n, std::size_t bits,
                             Log& log = kNoStepLog) {
  Term low = r.identity();
  Term high = base;
  log.ladder_start();
  for (std::size_t position = bits; position-- > 0;) {
    const Mask bit = Mask::from_bit(bits_at(n, position));
    const Term sum = r.add(low, high, base);
    const Term doubled = r.twice(select(bit, high, low));
    low = select(bit, sum, doubled);
    high = select(bit, doubled, sum);
    log.ladder_step(n, position);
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

// For d > e: applies the first of Montgomery's nine rules that fits, and names it. Each keeps ud +
// ve.
template <class R, class Term>
std::string_view apply_rule_var(const R& r, Natural& d, Natural& e, Triple<Term>& terms) {
  const auto f = [&](const Term& x, const Term& y, const Term& z) { return r.add_var(x, y, z); };
  const Term& a = terms.a;
  const Term& b = terms.b;
  const Term& c = terms.c;
  const Word d3 = d.mod_3();
  const Word e3 = e.mod_3();
  const bool close = ratio_at_most(d, e, 5, 4);
  const bool same_parity = d.is_odd() == e.is_odd();
  const bool second_fits = close && same_parity && d3 == e3;

  if (close && (d3 + e3) % 3 == 0) {  // ((2d - e)/3, (2e - d)/3)
    Natural third = d;
    (third += e).divide_by_3();
    d -= third;
    e -= third;
    const Term t = f(a, b, c);
    terms = {f(t, a, b), f(t, b, a), c};
    return "rule 1";
  }
  if (ratio_at_most(d, e, 4) && !second_fits) {  // (d - e, e)
    d -= e;
    terms = {a, f(a, b, c), b};
    return "rule 3";
  }
  if (same_parity) {  // ((d - e)/2, e)
    (d -= e).halve();
    terms = {r.twice(a), f(a, b, c), c};
    return second_fits ? "rule 2" : "rule 4";
  }
  if (d.is_even()) {  // (d/2, e)
    d.halve();
    terms = {r.twice(a), b, f(a, c, b)};
    return "rule 5";
  }
  if (d3 == 0) {  // (d/3 - e, e)
    d.divide_by_3() -= e;
    const Term doubled = r.twice(a);
    terms = {f(doubled, a, a), f(doubled, f(a, b, c), c), b};
    return "rule 6";
  }
  if ((d3 + e3) % 3 == 0) {  // ((d - 2e)/3, e)
    ((d -= e) -= e).divide_by_3();
    terms = {f(r.twice(a), a, a), f(f(a, b, c), a, b), c};
    return "rule 7";
  }
  if (d3 == e3) {  // ((d - e)/3, e)
    (d -= e).divide_by_3();
    terms = {f(r.twice(a), a, a), f(a, b, c), f(a, c, b)};
    return "rule 8";
  }
  e.halve();  // (d, e/2)
  terms = {a, r.twice(b), f(c, b, a)};
  return "rule 9";
}

template <class R, class Term, class Log = const NoStepLog>
Term fibonacci_var(const R& r, const Term& base, const Natural& n, Log& log = kNoStepLog);

// The term of index ud + ve. The steps around the rules are those of Algorithm 3.1.
template <class R, class Term, class Log = const NoStepLog>
Term euclid_var(const R& r, Natural d, Natural e, Triple<Term> terms, Log& log = kNoStepLog) {
  log.chain_step("step 1", d, e);
  if (e.is_zero()) return fibonacci_var(r, terms.a, d, log);
  if (d.is_zero()) return fibonacci_var(r, terms.b, e, log);
  std::size_t twos = 0;
  std::size_t threes = 0;
  for (; d.is_even() && e.is_even(); ++twos) {
    d.halve();
    e.halve();
    log.chain_step("step 2", d, e);
  }
  for (; d.mod_3() == 0 && e.mod_3() == 0; ++threes) {
    d.divide_by_3();
    e.divide_by_3();
    log.chain_step("step 3", d, e);
  }
  while (d != e) {
    if (d < e) {
      std::swap(d, e);
      std::swap(terms.a, terms.b);
    }
    const std::string_view rule = apply_rule_var(r, d, e, terms);
    log.chain_step(rule, d, e);
  }
  const Term sum = r.add_var(terms.a, terms.b, terms.c);
  log.chain_step("step 5", d, 0);
  Term result = fibonacci_var(r, sum, d, log);
  for (; twos > 0; --twos) {
    result = r.twice(result);
    log.chain_step("step 7", 1, 0);
  }
  for (; threes > 0; --threes) {
    result = r.add_var(r.twice(result), result, result);
    log.chain_step("step 8", 1, 0);
  }
  return result;
}

// The base's n-th term. With n = a + b in the golden ratio, the first half of the chain is all
// rule 3. It starts from u = 2 and v = 1, as u = v would have the identity for its difference.
template <class R, class Term, class Log>
Term fibonacci_var(const R& r, const Term& base, const Natural& n, Log& log) {
  if (n.is_zero()) return r.identity();
  if (n == 1) return base;
  GoldenSplit split = golden_split_var(n);
  return euclid_var(r, split.a, split.b -= split.a, Triple<Term>{r.twice(base), base, base}, log);
}

}  // namespace xtr::lucas
