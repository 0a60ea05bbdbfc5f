// Machine words, and integers as little-endian arrays of them. All of it is constant time.
#pragma once

#include <cstdint>
#include <span>

#include "arith/bytes.hpp"

namespace xtr {

using Word = std::uint64_t;
using Wide = __uint128_t;
using SignedWide = __int128_t;
constexpr std::size_t kWordBits = 64;

using Words = WipedVector<Word>;
using WordView = std::span<const Word>;
using WordSpan = std::span<Word>;

// Bits [position, position + count) of x, for count < 64. Bits past the end are zero. The
// position may leak; the bits do not.
inline Word bits_at(WordView x, std::size_t position, std::size_t count = 1) {
  const std::size_t index = position / kWordBits;
  const Word low = index < x.size() ? x[index] : 0;
  const Word high = index + 1 < x.size() ? x[index + 1] : 0;
  const Wide both = (Wide{high} << kWordBits) | low;
  return static_cast<Word>(both >> (position % kWordBits)) & ((Word{1} << count) - 1);
}

// Between big-endian bytes and limbs of `limb_bits` bits, 8 to 64, least first. The output is
// padded with zeros, or cut, to its size. Limbs that are read must be fully carried.
void limbs_from_bytes(WordSpan limbs, ByteView bytes, std::size_t limb_bits = kWordBits);
void limbs_to_bytes(ByteSpan bytes, WordView limbs, std::size_t limb_bits = kWordBits);
// The same between limbs of two widths.
void repack(WordSpan to, std::size_t to_bits, WordView from, std::size_t from_bits);

// out = a + b, or a - b, all of one size; out may be a or b. Returns the carry, or the borrow.
inline Word add_words(WordSpan out, WordView a, WordView b) {
  Word carry = 0;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const Wide sum = Wide{a[i]} + b[i] + carry;
    out[i] = static_cast<Word>(sum);
    carry = static_cast<Word>(sum >> kWordBits);
  }
  return carry;
}

inline Word subtract_words(WordSpan out, WordView a, WordView b) {
  Word borrow = 0;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const Wide difference = Wide{a[i]} - b[i] - borrow;
    out[i] = static_cast<Word>(difference);
    borrow = static_cast<Word>(difference >> kWordBits) & 1;
  }
  return borrow;
}

// -1/odd mod 2^64, the constant of Montgomery's reduction. Each Newton step doubles 3 right bits.
constexpr Word negated_inverse(Word odd) {
  Word inverse = odd;
  for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

}  // namespace xtr
