#pragma once

#include <algorithm>

#include "arith/scalar.hpp"

namespace xtr {

// A list of exponents below 2^bits(), each in words() words. The bound is public: constant-time
// methods run for all of it, whatever the values. In a group it is the size of q, and every
// exponent is below q.
class Exponents {
 public:
  explicit Exponents(std::size_t bits) : bits_(bits), words_(ceil_div(bits, kWordBits)) {}
  Exponents(const ScalarField& field, const Scalar& only) : Exponents(field.bits()) { add(only); }

  std::size_t bits() const { return bits_; }
  std::size_t words() const { return words_; }
  std::size_t size() const { return data_.size() / words_; }
  WordView operator[](std::size_t i) const { return {data_.data() + i * words_, words_}; }

  void add(WordView exponent) {
    data_.resize(data_.size() + words_);
    std::copy_n(exponent.data(), std::min(words_, exponent.size()), &data_[data_.size() - words_]);
  }
  void add(const Scalar& exponent) { add(exponent.words); }
  void add_var(const BigNum& exponent) { add(exponent.to_words(words_)); }

 private:
  std::size_t bits_;  // At least 1.
  std::size_t words_;
  Words data_;
};

}  // namespace xtr
