// The ladder for m = 1 on eight lanes. A step has exactly eight products in GF(p), so it is one
// multiplication of vectors.
//
// The state is S_u = (b, y, a), in the lanes (a1, a2, b1, b2, y1, y1, y2, y2). A 1 takes it to
// S_(2u+1) = (twice(y), ay - cy' + b', twice(a)). A 0 is the same step from S_-u, which is the
// triple reversed and conjugated: each half of the lanes read backwards. So the state is left with
// the sign of the last bit, and where the next bit differs, every index is xored with 3.
//
//   lane   left   right              the products' sum
//   0      a2     a2 - 2 a1 - 2      twice(a)
//   1      a1     a1 - 2 a2 - 2
//   2      y2     y2 - 2 y1 - 2      twice(y)
//   3      y1     y1 - 2 y2 - 2
//   4      y1        -   a2 + c1 - c2    with b2, the new y1
//   5      y2     a2 -   a1 + c2
//   6      y1     a1 -   a2 + c1         with b1, the new y2
//   7      y2        -   a1 + c2 - c1
//
// Bounds, in units of p. With a, b, c < 1.25, y < 3.8 and the constant 2 below 2, the right
// factors are in (-9.6, 3.8), as multiply_signed() wants them. So each product is below
// 1 + 3.8/15.9 < 1.25, and the new y, a sum of three such terms, is below 3.8.
#pragma once

#include "arith/checked.hpp"
#include "xtr/lanes/kernels.hpp"

namespace xtr::trace {

template <LaneField F>
class LaneLadder {
 public:
  static void climb(const LaneModulus& modulus, Word* pack, WordView n, std::size_t bits) {
    const F f(modulus);
    const Pack input = F::tidy(F::load(pack));
    const Pack offsets = F::tidy(offsets_for(modulus, input));
    Pack state = rearrange(input, lanes({0, 1, 2, 3, 4, 4, 5, 5}));
    Word last = 1;
    for (std::size_t i = bits; i-- > 1;) {
      const Word bit = bits_at(n, i);
      state = step(f, state, offsets, turn(bit ^ last));
      last = bit;
      XTR_CHECK(F::is_below(state, modulus.p.data(), 38, 10));
      XTR_CHECK(F::is_below(rearrange(state, lanes({0, 1, 2, 3})), modulus.p.data(), 125, 100));
    }
    F::store(pack, rearrange(state, lanes({0, 1, 2, 3, 4, 6, 4, 6}) ^ turn(last ^ 1)));
  }

 private:
  using L = typename F::Lanes;
  using Pack = typename F::Pack;

  static L lanes(const LaneWords& words) { return L::of(words.data()); }
  static L turn(Word bit) { return L::broadcast(Mask::from_bit(bit).word() & 3); }
  static L only(LaneMask mask, L x) { return select(mask, x, L{}); }

  static Pack rearrange(const Pack& x, L indices) {
    return F::build([&](std::size_t i) XTR_INLINE { return permute(indices, x[i]); });
  }

  // The constant terms of the right factors, from c in lanes 6 and 7.
  static Pack offsets_for(const LaneModulus& modulus, const Pack& input) {
    return F::build([&](std::size_t i) XTR_INLINE {
      const L terms = permute(lanes({0, 0, 0, 0, 6, 7, 6, 7}), input[i]) -
                      only(0x90, permute(lanes({0, 0, 0, 0, 7, 0, 0, 6}), input[i]));
      return select(0xf0, terms, L::broadcast(0 - 2 * modulus.one[i]));
    });
  }

  [[gnu::always_inline]] static Pack step(const F& f, const Pack& state, const Pack& offsets,
                                          L turned) {
    const L left_lanes = lanes({1, 0, 6, 4, 4, 6, 4, 6}) ^ turned;
    const L added = lanes({1, 0, 6, 4, 0, 1, 0, 0}) ^ turned;
    const L subtracted = lanes({0, 1, 4, 6, 1, 0, 1, 0}) ^ turned;
    const L doubled = lanes({1, 1, 1, 1, 0, 0, 0, 0});
    const L b_lanes = lanes({0, 0, 0, 0, 3, 3, 2, 2}) ^ turned;

    const auto right = [&](std::size_t i) XTR_INLINE {
      return offsets[i] + only(0x6f, permute(added, state[i])) -
             shift_left(permute(subtracted, state[i]), doubled);
    };
    const Pack products = f.multiply_signed(F::factor(rearrange(state, left_lanes)), right);
    return F::tidy(F::build([&](std::size_t i) XTR_INLINE {
      const L sum = products[i] + only(0xf0, permute(b_lanes, state[i]));
      return select(0xf0, sum + swap_pairs(products[i]), sum);
    }));
  }
};

}  // namespace xtr::trace
