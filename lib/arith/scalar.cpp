#include "arith/scalar.hpp"

#include <algorithm>

namespace xtr {

ScalarField::ScalarField(const BigNum& q)
    : bits_(q.bits()),
      size_(ceil_div(bits_, kWordBits)),
      negated_inverse_(negated_inverse(q.low_word())) {
  const BigNum r = power_of_two(size_ * kWordBits) % q;
  limbs_from_bytes(q_.words, q.to_bytes());
  limbs_from_bytes(r_.words, r.to_bytes());
  limbs_from_bytes(r_squared_.words, (r * r % q).to_bytes());
}

// For carry R + x below 2q. It takes q off, unless that would borrow.
void ScalarField::reduce_once(Scalar& x, Word carry) const {
  const Word borrow = subtract_words(used(x), x.words, q_.words);
  const Word restored = ~Mask::equal(carry, borrow).word();
  Wide sum = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    sum = (sum >> kWordBits) + x.words[i] + (q_.words[i] & restored);
    x.words[i] = static_cast<Word>(sum);
  }
}

// ab/R mod q, for a < R and b < q.
Scalar ScalarField::montgomery_product(const Scalar& a, const Scalar& b) const {
  Scalar sum;
  Word top = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    Wide product = Wide{a.words[i]} * b.words[0] + sum.words[0];
    const Word u = static_cast<Word>(product) * negated_inverse_;
    Wide reduced = Wide{u} * q_.words[0] + static_cast<Word>(product);
    for (std::size_t j = 1; j < size_; ++j) {
      product = Wide{a.words[i]} * b.words[j] + sum.words[j] + (product >> kWordBits);
      reduced = Wide{u} * q_.words[j] + static_cast<Word>(product) + (reduced >> kWordBits);
      sum.words[j - 1] = static_cast<Word>(reduced);
    }
    const Wide last = (product >> kWordBits) + (reduced >> kWordBits) + top;
    sum.words[size_ - 1] = static_cast<Word>(last);
    top = static_cast<Word>(last >> kWordBits);
  }
  reduce_once(sum, top);
  return sum;
}

// Horner's rule in radix R.
Scalar ScalarField::reduce(ByteView big_endian) const {
  const std::size_t digit_size = size_ * sizeof(Word);
  const auto take_digit = [&] {
    const std::size_t size = big_endian.empty() ? 0 : (big_endian.size() - 1) % digit_size + 1;
    Scalar digit;
    limbs_from_bytes(used(digit), big_endian.first(size));
    big_endian = big_endian.subspan(size);
    return digit;
  };
  Scalar result = take_digit();
  if (big_endian.empty()) return montgomery_product(result, r_);
  while (!big_endian.empty()) {
    result = add(montgomery_product(result, r_squared_), montgomery_product(take_digit(), r_));
  }
  return result;
}

Mask ScalarField::is_canonical(ByteView big_endian) const {
  if (big_endian.size() != bytes()) return Mask::from_bit(0);
  Scalar x;
  limbs_from_bytes(used(x), big_endian);
  return Mask::from_bit(subtract_words(used(x), x.words, q_.words));
}

Bytes ScalarField::to_bytes(const Scalar& x) const {
  Bytes big_endian(bytes());
  limbs_to_bytes(big_endian, x.words);
  return big_endian;
}

Scalar ScalarField::add(const Scalar& a, const Scalar& b) const {
  Scalar sum;
  reduce_once(sum, add_words(used(sum), a.words, b.words));
  return sum;
}

Scalar ScalarField::negate(const Scalar& a) const {
  Scalar negated;
  subtract_words(used(negated), q_.words, a.words);
  reduce_once(negated, 0);
  return negated;
}

Scalar ScalarField::multiply(const Scalar& a, const Scalar& b) const {
  return montgomery_product(montgomery_product(a, b), r_squared_);
}

}  // namespace xtr
