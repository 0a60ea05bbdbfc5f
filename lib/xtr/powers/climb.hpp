// Algorithm 2.37 of Lenstra-Verheul, as Stam-Lenstra 2.4 has it: 7M a bit, in constant time.
#pragma once

#include "xtr/fields/field.hpp"

namespace xtr::trace {

// One exponent, for every lane that the field has.
struct OneExponent {
  static constexpr Word kOnes = 1;
  Word bit(std::size_t i) const { return bits_at(n, i); }
  template <class F>
  static void select(const F& f, Word* out, Word bit, const Word* if_set, const Word* if_clear) {
    f.select(out, Mask::from_bit(bit), if_set, if_clear);
  }

  WordView n;
};

// Backend::climb, on the operations of a TraceField. A 0 takes S_u to S_(2u-1), and a 1 to
// S_(2u+1). The one is the mirror image of the other, so the triple is kept reversed while the
// bits are 0. N is like OneExponent.
template <class F, class N>
void climb_in(const F& f, const Word* c, const Triple<Word*>& s, const Parts<4>& scratch,
              const N& n, std::size_t bits) {
  const auto [c_conjugate, base, behind, ahead] = scratch;
  f.conjugate(c_conjugate, c);
  Word last = N::kOnes;
  for (std::size_t i = bits; i-- > 1;) {
    const Word bit = n.bit(i);
    n.select(f, behind, bit ^ last, s.next, s.previous);
    n.select(f, ahead, bit ^ last, s.previous, s.next);
    n.select(f, base, bit, c, c_conjugate);
    f.conjugate(behind, behind);
    f.twice(s.previous, s.middle);
    f.cross(s.middle, ahead, base, s.middle, behind);
    f.twice(s.next, ahead);
    last = bit;
  }
  n.select(f, behind, last, s.previous, s.next);
  n.select(f, s.next, last, s.next, s.previous);
  n.select(f, s.previous, last, s.previous, behind);
}

}  // namespace xtr::trace
