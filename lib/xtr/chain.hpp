// The Euclidean chains of Stam-Lenstra, for public exponents. A chain is planned from the
// exponents alone, and then followed in any field.
#pragma once

#include "arith/natural.hpp"
#include "xtr/field.hpp"
#include "xtr/steps.hpp"

namespace xtr::trace {

enum class Rules {
  standard,  // Algorithm 3.1
  basic,     // Algorithm 3.1 without its optional steps
  extended,  // Appendix A
  parallel,  // The fewest steps of at most eight products, for a field that makes them at once
};

// Making one takes variable time.
class Chain {
 public:
  // Algorithm 3.1: the steps after which the first trace of the state is c_(ud+ve). Either
  // exponent may be 0.
  Chain(Natural d, Natural e, Rules rules);
  // Algorithm 5.1: the same for c_nu, from a state with u = v.
  Chain(const Natural& n, Rules rules);

  std::span<const Step> steps() const { return {steps_.data(), size_}; }

 private:
  void add(Step step);
  void add_multiple_var(const Natural& n, Rules rules);
  void add_combination_var(Natural& first, Natural& second, Rules rules);

  // Every step takes at least a factor 7.5/6.5 off the product de, so five of them take a bit.
  std::array<Step, 10 * (kMaxOrderBits + kWordBits)> steps_;
  std::size_t size_ = 0;
};

// The state for Algorithm 5.1, with u = v = 1.
template <TraceField F, class Element = typename F::Element>
ChainState<Element> single_state(const F& f, const Element& c) {
  return {c, c, f.integer(3), f.conjugate(c)};
}

// The state with u = k and v = 1, from S_(k-1).
template <class Element>
ChainState<Element> double_state(const Element& c, const Triple<Element>& before) {
  return {before.next, c, before.middle, before.previous};
}

// The first trace of the state once the chain has been followed.
template <TraceField F, class Element = typename F::Element>
Element follow_var(const F& f, const ChainState<Element>& start, const Chain& chain) {
  if constexpr (HasOwnChain<F>) {
    if (f.has_own_chain()) return f.own_chain_var(start, chain);
  }
  std::array<Element, kIdentitySlot + 1> slots;
  std::copy(start.begin(), start.end(), slots.begin());
  slots[kIdentitySlot] = f.integer(3);
  ChainState<Element> spare;
  const auto get = [&](Operand operand, std::size_t place) -> const Element& {
    if (!operand.conjugate) return slots[operand.slot];
    return spare[place] = f.conjugate(slots[operand.slot]);
  };
  for (const Step step : chain.steps()) {
    const Program& program = kPrograms[static_cast<std::size_t>(step)];
    for (std::size_t i = 0; i < program.size; ++i) {
      const Operation& operation = program.operations[i];
      const Element& a = get(operation.a, 0);
      const Element& b = get(operation.b, 1);
      Element& result = slots[kStateSlots + i];
      if (operation.kind == Operation::Kind::sum) {  // Fact 1b
        result = f.cross(a, get(operation.a_less_b, 2), b, get(operation.a_less_2b, 3));
      } else if (operation.kind == Operation::Kind::twice) {  // Fact 2a
        result = f.twice(a);
      } else {  // Fact 2b
        result = f.add(f.multiply(b, f.subtract(a, f.conjugate(b))), slots[kIdentitySlot]);
      }
    }
    for (std::size_t i = 0; i < kStateSlots; ++i) spare[i] = get(program.next_state[i], i);
    std::copy(spare.begin(), spare.end(), slots.begin());
  }
  return slots[0];
}

}  // namespace xtr::trace
