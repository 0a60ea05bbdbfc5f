// The portable lane type of BinaryLanes: one word, multiplied with no table and no branch.
#pragma once

#include "arith/mask.hpp"

namespace xtr {

Wide carryless_product(Word a, Word b);

// All that a lane type needs to square. Self::spread moves bit i of a word's low half to bit 2i.
template <class Self>
struct SquaringWord {
  using Vector = Word;
  using Product = Wide;
  static constexpr std::size_t kWidth = 1;
  static constexpr std::size_t kStride = 1;
  static constexpr bool kFoldsByProduct = false;

  static Word broadcast(Word word) { return word; }
  static Word load_first(const Word* from) { return *from; }
  static void store(Word* to, Word word) { *to = word; }
  static void store_firsts(Word* to, Word a, Word b) {
    using Pair [[gnu::vector_size(2 * sizeof(Word))]] = Word;
    const Pair pair = {a, b};
    std::memcpy(to, &pair, sizeof pair);
  }
  template <std::size_t Shift>
  static Word funnel(Word high, Word low) {
    return (low >> Shift) ^ (high << (kWordBits - Shift));
  }

  static Wide square(Word a) { return (Wide{Self::spread(a >> 32)} << 64) | Self::spread(a); }
  static Word low(Wide product) { return static_cast<Word>(product); }
  static Word high(Wide product) { return static_cast<Word>(product >> kWordBits); }
};

struct CarrylessWord : SquaringWord<CarrylessWord> {
  static constexpr std::size_t kPickWidth = 1;
  static constexpr bool kCounted = true;

  static Word load(const Word* from) { return *from; }
  static Word pick(const Word* row, Word /*index*/) { return *row; }
  static Word is_zero(Word word) { return Mask::is_zero(word).word(); }
  static Wide product(Word a, Word b) { return carryless_product(a, b); }

  static Word spread(Word x) {
    x &= 0xffffffff;
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
  }
};

}  // namespace xtr
