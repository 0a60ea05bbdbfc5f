#include "xtr/powers/chain.hpp"

#include <utility>

namespace xtr::trace {
namespace {

bool congruent(const Natural& d, const Natural& e) { return d.mod_3() == e.mod_3(); }
bool opposite(const Natural& d, const Natural& e) { return d.mod_3() * e.mod_3() == 2; }

// Step 4 of Algorithm 3.1.
Step standard_step_var(const Natural& d, const Natural& e, bool optional) {
  // clang-format off
  if (d > e) {
    if (ratio_at_most(d, e, 4))         return Step::reduce_d;         // a) i
    if (d.is_even())                    return Step::halve_d;          //    ii
    if (e.is_odd())                     return Step::halve_d_less;     //    iii
    if (optional && congruent(d, e))    return Step::third_d_less;     //    iv
    return                                     Step::halve_e;          //    v
  }
  if (ratio_at_most(e, d, 4))           return Step::reduce_e;         // b) i
  if (e.is_even())                      return Step::halve_e;          //    ii
  if (d.is_odd())                       return Step::halve_e_less;     //    iii
  if (optional && e.mod_3() == 0)       return Step::third_e;          //    iv
  if (optional && congruent(d, e))      return Step::third_e_less;     //    v
  return                                       Step::halve_d;          //    vi
  // clang-format on
}

// Appendix A. Lines iv, vii and viii of b) are garbled in print; these keep ud + ve.
Step extended_step_var(const Natural& d, const Natural& e) {
  // clang-format off
  if (d > e) {
    if (ratio_at_most(d, e, 55, 10))    return Step::reduce_d;         // a) i
    if (d.is_odd() && e.is_odd())       return Step::halve_d_less;     //    ii
    if (ratio_at_most(d, e, 64, 10))    return Step::reduce_d;         //    iii
    if (congruent(d, e))                return Step::third_d_less;     //    iv
    if (d.is_even())                    return Step::halve_d;          //    v
    if (ratio_at_most(d, e, 75, 10))    return Step::reduce_d;         //    vi
    if (opposite(d, e))                 return Step::third_d_less_2e;  //    vii
    return                                     Step::halve_e;          //    viii
  }
  if (ratio_at_most(e, d, 55, 10))      return Step::reduce_e;         // b) i
  if (e.is_even())                      return Step::halve_e;          //    ii
  if (congruent(d, e))                  return Step::third_e_less;     //    iii
  if (opposite(d, e))                   return Step::third_e_less_2d;  //    iv
  if (ratio_at_most(e, d, 74, 10))      return Step::reduce_e;         //    v
  if (d.is_odd())                       return Step::halve_e_less;     //    vi
  if (e.mod_3() == 0)                   return Step::third_e;          //    vii
  return                                       Step::halve_d;          //    viii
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

Step choose_step_var(const Natural& d, const Natural& e, Rules rules) {
  if (rules == Rules::parallel) return parallel_step_var(d, e);
  if (rules == Rules::extended) return extended_step_var(d, e);
  return standard_step_var(d, e, rules == Rules::standard);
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

}  // namespace

Chain::Chain(Natural d, Natural e, Rules rules) : rules_(rules) {
  if (e.is_zero()) {
    add(Step::take_u);
    add_multiple_var(d, rules);
  } else if (d.is_zero()) {
    add(Step::take_v);
    add_multiple_var(e, rules);
  } else {
    add_combination_var(d, e, rules);
  }
}

Chain::Chain(const Natural& n, Rules rules) : rules_(rules) { add_multiple_var(n, rules); }

void Chain::add(Step step) {
  XTR_CHECK(size_ < steps_.size());
  steps_[size_++] = step;
}

// As printed, Algorithm 5.1 would split 1 into 0 and 1, and never end.
void Chain::add_multiple_var(const Natural& n, Rules rules) {
  if (n.is_zero()) add(Step::take_zero);
  if (n <= 1) return;
  GoldenSplit split = golden_split_var(n);
  add_combination_var(split.b, split.a, rules);
}

// Algorithm 3.1.
void Chain::add_combination_var(Natural& first, Natural& second, Rules rules) {
  Natural* d = &first;
  Natural* e = &second;
  std::size_t twos = 0;
  for (; d->is_even() && e->is_even(); ++twos) {  // Step 2
    d->halve();
    e->halve();
  }
  std::size_t threes = 0;
  for (; d->mod_3() == 0 && e->mod_3() == 0; ++threes) {  // Step 3
    d->divide_by_3();
    e->divide_by_3();
  }
  while (*d != *e) {  // Step 4
    const Step step = choose_step_var(*d, *e, rules);
    add(step);
    if (take_step_var(step, *d, *e)) std::swap(d, e);
  }
  add(Step::take_sum);                              // Step 5
  add_multiple_var(*d, rules);                      // Step 6
  for (; twos > 0; --twos) add(Step::take_2u);      // Step 7
  for (; threes > 0; --threes) add(Step::take_3u);  // Step 8
}

}  // namespace xtr::trace
