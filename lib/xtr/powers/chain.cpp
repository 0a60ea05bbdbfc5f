#include "xtr/powers/chain.hpp"

#include <utility>

namespace xtr::trace {
namespace {

bool congruent(const Natural& d, const Natural& e) { return d.mod_3() == e.mod_3(); }
bool opposite(const Natural& d, const Natural& e) { return d.mod_3() * e.mod_3() == 2; }

struct Rule {
  Step step;
  std::string_view name;  // The paper's.
};

// Step 4 of Algorithm 3.1.
Rule standard_rule_var(const Natural& d, const Natural& e, bool optional) {
  // clang-format off
  if (d > e) {
    if (ratio_at_most(d, e, 4))         return {Step::reduce_d,        "a) i"};
    if (d.is_even())                    return {Step::halve_d,         "a) ii"};
    if (e.is_odd())                     return {Step::halve_d_less,    "a) iii"};
    if (optional && congruent(d, e))    return {Step::third_d_less,    "a) iv"};
    return                                     {Step::halve_e,         "a) v"};
  }
  if (ratio_at_most(e, d, 4))           return {Step::reduce_e,        "b) i"};
  if (e.is_even())                      return {Step::halve_e,         "b) ii"};
  if (d.is_odd())                       return {Step::halve_e_less,    "b) iii"};
  if (optional && e.mod_3() == 0)       return {Step::third_e,         "b) iv"};
  if (optional && congruent(d, e))      return {Step::third_e_less,    "b) v"};
  return                                       {Step::halve_d,         "b) vi"};
  // clang-format on
}

// Appendix A. Lines iv, vii and viii of b) are garbled in print; these keep ud + ve.
Rule extended_rule_var(const Natural& d, const Natural& e) {
  // clang-format off
  if (d > e) {
    if (ratio_at_most(d, e, 55, 10))    return {Step::reduce_d,        "a) i"};
    if (d.is_odd() && e.is_odd())       return {Step::halve_d_less,    "a) ii"};
    if (ratio_at_most(d, e, 64, 10))    return {Step::reduce_d,        "a) iii"};
    if (congruent(d, e))                return {Step::third_d_less,    "a) iv"};
    if (d.is_even())                    return {Step::halve_d,         "a) v"};
    if (ratio_at_most(d, e, 75, 10))    return {Step::reduce_d,        "a) vi"};
    if (opposite(d, e))                 return {Step::third_d_less_2e, "a) vii"};
    return                                     {Step::halve_e,         "a) viii"};
  }
  if (ratio_at_most(e, d, 55, 10))      return {Step::reduce_e,        "b) i"};
  if (e.is_even())                      return {Step::halve_e,         "b) ii"};
  if (congruent(d, e))                  return {Step::third_e_less,    "b) iii"};
  if (opposite(d, e))                   return {Step::third_e_less_2d, "b) iv"};
  if (ratio_at_most(e, d, 74, 10))      return {Step::reduce_e,        "b) v"};
  if (d.is_odd())                       return {Step::halve_e_less,    "b) vi"};
  if (e.mod_3() == 0)                   return {Step::third_e,         "b) vii"};
  return                                       {Step::halve_d,         "b) viii"};
  // clang-format on
}

// Where a halving costs no more than a subtraction. Taking an even number from an odd one pays up
// to a greater ratio, as the even one can still be halved afterwards.
Step parallel_step_var(const Natural& d, const Natural& e) {
  if (d.is_odd() && e.is_odd()) return d > e ? Step::halve_d_less : Step::halve_e_less;
  if (d > e && ratio_at_most(d, e, d.is_odd() ? 4 : 2)) return Step::reduce_d;
  if (e > d && ratio_at_most(e, d, e.is_odd() ? 4 : 2)) return Step::reduce_e;
  return d.is_even() ? Step::halve_d : Step::halve_e;
}

Rule choose_rule_var(const Natural& d, const Natural& e, Rules rules) {
  if (rules == Rules::parallel) return {parallel_step_var(d, e), "step 4"};
  if (rules == Rules::extended) return extended_rule_var(d, e);
  return standard_rule_var(d, e, rules == Rules::standard);
}

// Changes d and e in place, and says whether they then trade names.
bool take_step_var(Step step, Natural& d, Natural& e) {
  // clang-format off
  switch (step) {
    case Step::reduce_d:         d -= e;                          return true;
    case Step::reduce_e:         e -= d;                          return false;
    case Step::halve_d:          d.halve();                       return false;
    case Step::halve_e:          e.halve();                       return true;
    case Step::halve_d_less:    (d -= e).halve();                 return false;
    case Step::halve_e_less:    (e -= d).halve();                 return true;
    case Step::third_d_less:    (d -= e).divide_by_3();           return false;
    case Step::third_e_less:    (e -= d).divide_by_3();           return true;
    case Step::third_e:          e.divide_by_3();                 return true;
    case Step::third_d_less_2e: ((d -= e) -= e).divide_by_3();    return false;
    case Step::third_e_less_2d: ((e -= d) -= d).divide_by_3();    return false;
    default:                                                      return false;
  }
  // clang-format on
}

// The planners tell `out` each rule, its step if it has one, and what it leaves of d and e.
template <class Out>
void plan_combination_var(Out& out, Natural& first, Natural& second, Rules rules);

// As printed, Algorithm 5.1 would split 1 into 0 and 1, and never end.
template <class Out>
void plan_multiple_var(Out& out, const Natural& n, Rules rules) {
  if (n.is_zero()) out("take 0", Step::take_zero, n, n);
  if (n <= 1) return;
  GoldenSplit split = golden_split_var(n);
  plan_combination_var(out, split.b, split.a, rules);
}

// Algorithm 3.1.
template <class Out>
void plan_combination_var(Out& out, Natural& first, Natural& second, Rules rules) {
  Natural* d = &first;
  Natural* e = &second;
  out("step 1", std::nullopt, *d, *e);
  std::size_t twos = 0;
  for (; d->is_even() && e->is_even(); ++twos) out("step 2", std::nullopt, d->halve(), e->halve());
  std::size_t threes = 0;
  for (; d->mod_3() == 0 && e->mod_3() == 0; ++threes) {
    out("step 3", std::nullopt, d->divide_by_3(), e->divide_by_3());
  }
  while (*d != *e) {  // Step 4
    const Rule rule = choose_rule_var(*d, *e, rules);
    if (take_step_var(rule.step, *d, *e)) std::swap(d, e);
    out(rule.name, rule.step, *d, *e);
  }
  out("step 5", Step::take_sum, *d, 0);
  plan_multiple_var(out, *d, rules);  // Step 6
  for (; twos > 0; --twos) out("step 7", Step::take_2u, 1, 0);
  for (; threes > 0; --threes) out("step 8", Step::take_3u, 1, 0);
}

template <class Out>
void plan_pair_var(Out& out, Natural& d, Natural& e, Rules rules) {
  if (!d.is_zero() && !e.is_zero()) return plan_combination_var(out, d, e, rules);
  const Natural& n = e.is_zero() ? d : e;
  out(e.is_zero() ? "take u" : "take v", e.is_zero() ? Step::take_u : Step::take_v, n, 0);
  plan_multiple_var(out, n, rules);
}

struct Explainer {
  void operator()(std::string_view rule, std::optional<Step> step, const Natural& d,
                  const Natural& e) {
    lines.push_back({rule, step, {d, e}});
  }
  std::vector<Explained> lines;
};

}  // namespace

// Keeps the steps alone.
struct Chain::Recorder {
  template <class D, class E>
  void operator()(std::string_view /*rule*/, std::optional<Step> step, const D& /*d*/,
                  const E& /*e*/) const {
    if (!step) return;
    XTR_CHECK(chain.size_ < chain.steps_.size());
    chain.steps_[chain.size_++] = *step;
  }
  Chain& chain;
};

Chain::Chain(Natural d, Natural e, Rules rules) : rules_(rules) {
  const Recorder recorder = {*this};
  plan_pair_var(recorder, d, e, rules);
}

Chain::Chain(const Natural& n, Rules rules) : rules_(rules) {
  const Recorder recorder = {*this};
  plan_multiple_var(recorder, n, rules);
}

std::vector<Explained> explain_var(Pair pair, Rules rules) {
  Explainer explainer;
  plan_pair_var(explainer, pair.d, pair.e, rules);
  return std::move(explainer.lines);
}

std::vector<Explained> explain_var(const Natural& n, Rules rules) {
  Explainer explainer;
  plan_multiple_var(explainer, n, rules);
  return std::move(explainer.lines);
}

}  // namespace xtr::trace
