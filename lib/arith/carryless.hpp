// The portable lane type of BinaryLanes: one word, multiplied with no table and no branch.
#pragma once

#include "arith/mask.hpp"

namespace xtr {

Wide carryless_product(Word a, Word b);

struct CarrylessWord {
  using Vector = Word;
  using Product = Wide;
  static constexpr std::size_t kWidth = 1;
  static constexpr std::size_t kStride = 1;
  static constexpr std::size_t kPickWidth = 1;
  static constexpr bool kFoldsByProduct = false;
  static constexpr bool kCounted = true;

  static Word broadcast(Word word) { return word; }
  static Word load(const Word* from) { return *from; }
  static Word load_first(const Word* from) { return *from; }
  static Word pick(const Word* row, Word /*index*/) { return *row; }
  static void store(Word* to, Word word) { *to = word; }
  static void store_firsts(Word* to, Word a, Word b) {
    to[0] = a;
    to[1] = b;
  }
  static Word is_zero(Word word) { return Mask::is_zero(word).word(); }
  template <std::size_t Shift>
  static Word funnel(Word high, Word low) {
    return (low >> Shift) | (high << (kWordBits - Shift));
  }

  static Wide product(Word a, Word b) { return carryless_product(a, b); }
  static Wide square(Word a) { return (Wide{spread(a >> 32)} << 64) | spread(a & 0xffffffff); }
  static Word low(Wide product) { return static_cast<Word>(product); }
  static Word high(Wide product) { return static_cast<Word>(product >> kWordBits); }

 private:
  // Moves bit i of a half word to bit 2i.
  static Word spread(Word x) {
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
  }
};

}  // namespace xtr
