#include "arith/carryless.hpp"

namespace xtr {

// Integer products of operands that keep every fourth bit. A column of such a product sums at most
// 15 bits if the top four of `a` are left out, so its carries stay in the three places above it,
// which are masked off. Those four bits times every fourth bit of b never meet in a column.
Wide carryless_product(Word a, Word b) {
  constexpr Word kFourths = 0x1111111111111111;
  constexpr Word kTop = Word{0xf} << 60;
  Wide product = 0;
#pragma GCC unroll 4
  for (unsigned place = 0; place < 4; ++place) {
    Wide sum = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; ++i) {
      sum ^= Wide{a & ~kTop & (kFourths << i)} * (b & (kFourths << ((place - i) % 4)));
    }
    const Word keep = kFourths << place;
    product ^= (sum & ((Wide{keep} << kWordBits) | keep)) ^ (Wide{a & kTop} * (b & keep));
  }
  return product;
}

}  // namespace xtr
