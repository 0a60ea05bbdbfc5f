// Algorithm 2.37 of Lenstra-Verheul, as Stam-Lenstra 2.4 has it: 7M a bit, in constant time.
#pragma once

#include "xtr/fields/field.hpp"

namespace xtr::trace {

// Backend::climb, on the operations of a TraceField. A 0 takes S_u to S_(2u-1), and a 1 to
// S_(2u+1). The one is the mirror image of the other, so the triple is kept reversed while the
// bits are 0.
template <class F>
void climb_in(const F& f, const Word* c, const Triple<Word*>& s, const Parts<4>& scratch,
              WordView n, std::size_t bits) {
  const auto [c_conjugate, base, behind, ahead] = scratch;
  f.conjugate(c_conjugate, c);
  Word last = 1;
  for (std::size_t i = bits; i-- > 1;) {
    const Word bit = bits_at(n, i);
    const Mask turn = Mask::from_bit(bit ^ last);
    f.select(behind, turn, s.next, s.previous);
    f.select(ahead, turn, s.previous, s.next);
    f.select(base, Mask::from_bit(bit), c, c_conjugate);
    f.conjugate(behind, behind);
    f.twice(s.previous, s.middle);
    f.cross(s.middle, ahead, base, s.middle, behind);
    f.twice(s.next, ahead);
    last = bit;
  }
  const Mask forwards = Mask::from_bit(last);
  f.select(behind, forwards, s.previous, s.next);
  f.select(s.next, forwards, s.next, s.previous);
  f.select(s.previous, forwards, s.previous, behind);
}

}  // namespace xtr::trace
