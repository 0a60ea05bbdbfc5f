// The d and e of the Euclidean chains: public integers that only shrink, kept off the heap. All
// of it is variable time.
#pragma once

#include <array>
#include <compare>

#include "arith/checked.hpp"
#include "arith/scalar.hpp"

namespace xtr {

class Natural {
 public:
  // An exponent, with a word to spare for small multiples of it.
  static constexpr std::size_t kMaxWords = kMaxOrderBits / kWordBits + 1;

  Natural(Word value = 0) : words_{value}, size_(value != 0 ? 1 : 0) {}
  explicit Natural(WordView words);

  WordView words() const { return {words_.data(), size_}; }  // With no leading zero.
  bool is_zero() const { return size_ == 0; }
  bool is_odd() const { return (words_[0] & 1) != 0; }
  bool is_even() const { return !is_odd(); }

  Word mod_3() const {
    Word sum = 0;  // 2^32 is 1 mod 3.
    for (const Word word : words()) sum += (word >> 32) + (word & 0xffffffff);
    return sum % 3;
  }

  Natural& operator+=(const Natural& other);
  // The other is no larger.
  Natural& operator-=(const Natural& other) {
    XTR_CHECK(other <= *this);
    const WordSpan used(words_.data(), size_);
    subtract_words(used, used, other.words_);
    return trim();
  }
  Natural& halve() {
    for (std::size_t i = 0; i < size_; ++i) words_[i] = words_[i] >> 1 | words_[i + 1] << 63;
    return trim();
  }
  // It must be a multiple of 3.
  Natural& divide_by_3();

  friend bool operator==(const Natural& a, const Natural& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
    std::size_t i = std::max(a.size_, b.size_);
    while (i > 0 && a.words_[i] == b.words_[i]) --i;
    return a.words_[i] <=> b.words_[i];
  }

  // Whether a/b <= numerator/denominator. Those two are below 2^32.
  friend bool ratio_at_most(const Natural& a, const Natural& b, Word numerator,
                            Word denominator = 1) {
    SignedWide slack = 0;
    for (std::size_t i = 0; i < std::max(a.size_, b.size_); ++i) {
      slack = (slack >> kWordBits) + static_cast<SignedWide>(Wide{b.words_[i]} * numerator -
                                                             Wide{a.words_[i]} * denominator);
    }
    return slack >= 0;
  }

 private:
  Natural& trim() {
    while (size_ > 0 && words_[size_ - 1] == 0) --size_;
    return *this;
  }

  std::array<Word, kMaxWords + 1> words_{};  // Zero from size_ on.
  std::size_t size_;
};

// u = a + b, with b/a as near as can be to the golden ratio.
struct GoldenSplit {
  Natural a;  // Exactly round(u (3 - sqrt 5)/2), which is 0 only for u < 2.
  Natural b;
};
GoldenSplit golden_split_var(const Natural& u);

}  // namespace xtr
