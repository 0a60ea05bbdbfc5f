// Modular division in constant time, by the division steps of Bernstein and Yang.
#pragma once

#include "arith/word.hpp"

namespace xtr {

// The product of two words that are read as signed.
inline SignedWide signed_product(Word a, Word b) {
  return SignedWide{static_cast<std::int64_t>(a)} * static_cast<std::int64_t>(b);
}

// Replaces y by a number congruent to y/x mod p, or to 0 if x is 0. All three have the same
// number, at most 36, of limbs of LimbBits bits, 58 or 60. The prime p is odd, has `bits`
// bits, and leaves ten more unused; x is in [0, p) and y in [0, 2p). The result has signed limbs,
// and is within 55p of zero.
template <std::size_t LimbBits>
void divide_mod(WordSpan y, WordView x, WordView p, std::size_t bits);
// The same for a public x. It stops as soon as it is done, which saves a tenth.
template <std::size_t LimbBits>
void divide_mod_var(WordSpan y, WordView x, WordView p);

}  // namespace xtr
