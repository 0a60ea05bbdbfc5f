#include "arith/natural.hpp"

#include <algorithm>

namespace xtr {
namespace {

// The fraction (3 - sqrt 5)/2, least word first.
constexpr std::array<Word, 2 * Natural::kMaxWords + 1> kGoldenFraction = {
    0x54e0417d7b0d4bb4, 0x0a37354d53343cd1, 0x482714e5be6fe29a, 0x8decb130f9127d40,
    0xe3e3510e14231043, 0xb18f0de9f73f9e54, 0xb07efcdf54146bfc, 0x62f532c4617397d0,
    0x99896eba0a0a77f5, 0xdd53d97169991b57, 0xb3aeb0e4dd62355d, 0xf22bf237347065d2,
    0xb7a48e57109bbad5, 0xfc74cad26452cf0b, 0xb05eaf7be61f155b, 0x5c87e14fe4b62798,
    0xc346e9b71bd7168a, 0x7851bb0ccd16dc58, 0x18c5646e0c55b24d, 0x013af88fa1b5191a,
    0xb8e3b54c12c27d5a, 0x4408c386f26b0862, 0x9d91cc472fb4bcce, 0x3522f3330200441e,
    0x9b2cda2e3ac8e97d, 0x7a7c629100428239, 0x0f95285168e87881, 0x3e29b45bf0cca1c9,
    0xfe7790f6d7bfcffd, 0xfcb8fba4a40e7d80, 0xd8980f4eac2d8480, 0x079395ee2f3e716a,
    0xef7dd8940c5d8dae, 0x0c633f9fa31237cb, 0x61c8864680b583ea};

}  // namespace

Natural::Natural(WordView words) : size_(words.size()) {
  XTR_CHECK(size_ <= kMaxWords);
  std::copy(words.begin(), words.end(), words_.begin());
  trim();
}

Natural& Natural::operator+=(const Natural& other) {
  size_ = std::max(size_, other.size_) + 1;
  const WordSpan used(words_.data(), size_);
  add_words(used, used, other.words_);
  trim();
  XTR_CHECK(size_ <= kMaxWords);
  return *this;
}

// An exact division is a multiplication by the inverse mod 2^64, word by word.
Natural& Natural::divide_by_3() {
  XTR_CHECK(mod_3() == 0);
  Word borrow = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    const Word word = words_[i];
    words_[i] = (borrow - word) * negated_inverse(3);
    borrow = static_cast<Word>((Wide{words_[i]} * 3 + borrow) >> kWordBits);
  }
  return trim();
}

// u sqrt 5 is at least 1/5u away from every integer, so a fraction with more than twice the words
// of u rounds as the true one does.
GoldenSplit golden_split_var(const Natural& u) {
  const WordView words = u.words();
  const WordView fraction = WordView(kGoldenFraction).last(2 * words.size() + 1);
  std::array<Word, kGoldenFraction.size() + Natural::kMaxWords> product{};
  product[fraction.size() - 1] = Word{1} << (kWordBits - 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    Wide sum = 0;
    for (std::size_t j = 0; j < fraction.size(); ++j) {
      sum += Wide{words[i]} * fraction[j] + product[i + j];
      product[i + j] = static_cast<Word>(sum);
      sum >>= kWordBits;
    }
    product[i + fraction.size()] = static_cast<Word>(sum);
  }
  GoldenSplit split{Natural(WordView(product).subspan(fraction.size(), words.size())), u};
  split.b -= split.a;
  return split;
}

}  // namespace xtr
