// Algorithm 2.37 of Lenstra-Verheul, as Stam-Lenstra 2.4 has it: 7 multiplications a bit, in
// constant time.
#pragma once

#include "xtr/field.hpp"

namespace xtr::trace {

// From S_(2k+1) to S_(2j+1), where j is k followed by the bits of n from `bits` - 1 down to 1.
// Bit 0 is left to the caller: with k = 0 the triple begins with c_n if n is even, and has it in
// the middle if n is odd. Only `bits` may leak. Of a TraceField it needs only what it calls.
template <class F, class Element = typename F::Element>
Triple<Element> climb(const F& f, const Element& c, const Triple<Element>& start, WordView n,
                      std::size_t bits) {
  if constexpr (HasOwnLadder<F>) {
    if (f.has_own_ladder()) return f.own_ladder(c, start, n, bits);
  }
  // A 0 takes S_u to S_(2u-1), and a 1 to S_(2u+1). The one is the mirror image of the other, so
  // the triple is kept reversed while the bits are 0.
  Triple<Element> s = start;
  const Element c_conjugate = f.conjugate(c);
  Mask forwards = Mask::from_bit(1);
  const auto face = [&](Mask direction) {
    const Mask turn = Mask::equal(direction.word(), ~forwards.word());
    const Element behind = f.select(turn, s.next, s.previous);
    s.next = f.select(turn, s.previous, s.next);
    s.previous = behind;
    forwards = direction;
  };
  for (std::size_t i = bits; i-- > 1;) {
    face(Mask::from_bit(bits_at(n, i)));
    const Element base = f.select(forwards, c, c_conjugate);
    const Element middle = f.cross(s.next, base, s.middle, f.conjugate(s.previous));
    s.previous = f.twice(s.middle);
    s.next = f.twice(s.next);
    s.middle = middle;
  }
  face(Mask::from_bit(1));
  return s;
}

// The same from S_1.
template <TraceField F, class Element = typename F::Element>
Triple<Element> climb(const F& f, const Element& c, WordView n, std::size_t bits) {
  return climb(f, c, Triple<Element>{f.integer(3), c, f.twice(c)}, n, bits);
}

// c_n, from what climb() made of n.
template <TraceField F, class Element = typename F::Element>
Element trace_from(const F& f, const Triple<Element>& s, WordView n) {
  return f.select(Mask::from_bit(bits_at(n, 0)), s.middle, s.previous);
}

// c_(n+1), likewise.
template <TraceField F, class Element = typename F::Element>
Element next_trace_from(const F& f, const Triple<Element>& s, WordView n) {
  return f.select(Mask::from_bit(bits_at(n, 0)), s.next, s.middle);
}

// c_n, for n below 2^bits.
template <TraceField F, class Element = typename F::Element>
Element ladder(const F& f, const Element& c, WordView n, std::size_t bits) {
  return trace_from(f, climb(f, c, n, bits), n);
}

// S_(n-1) from S_n, by the recurrence: 3 multiplications.
template <TraceField F, class Element = typename F::Element>
Triple<Element> step_back(const F& f, const Element& c, const Triple<Element>& s) {
  return {f.cross(s.previous, s.middle, f.conjugate(c), s.next), s.previous, s.middle};
}

// S_n, for n below 2^bits.
template <TraceField F, class Element = typename F::Element>
Triple<Element> triple_var(const F& f, const Element& c, WordView n, std::size_t bits) {
  const Triple<Element> odd = climb(f, c, n, bits);
  return bits_at(n, 0) != 0 ? odd : step_back(f, c, odd);
}

}  // namespace xtr::trace
