// Integers mod q, in constant time and with no allocation. Only the size of q may leak.
#pragma once

#include <array>

#include "arith/bignum.hpp"
#include "arith/mask.hpp"

namespace xtr {

constexpr std::size_t kMaxOrderBits = 1024;

// A residue in [0, q), not in Montgomery form. Words past the size of q are zero.
struct Scalar {
  std::array<Word, kMaxOrderBits / kWordBits> words{};

  Scalar() = default;
  Scalar(const Scalar&) = default;
  Scalar& operator=(const Scalar&) = default;
  ~Scalar() { wipe(words); }

  Mask is_zero() const { return Mask::is_zero(words); }
};

class ScalarField {
 public:
  // q is odd, above 1, and has at most kMaxOrderBits.
  explicit ScalarField(const BigNum& q);

  std::size_t bits() const { return bits_; }
  std::size_t bytes() const { return ceil_div(bits_, 8); }

  // A big-endian integer of any length, mod q.
  Scalar reduce(ByteView big_endian) const;
  // Whether these are the bytes() bytes of an integer below q.
  Mask is_canonical(ByteView big_endian) const;
  Bytes to_bytes(const Scalar& x) const;

  Scalar add(const Scalar& a, const Scalar& b) const;
  Scalar negate(const Scalar& a) const;
  Scalar multiply(const Scalar& a, const Scalar& b) const;

 private:
  WordSpan used(Scalar& x) const { return {x.words.data(), size_}; }
  Scalar montgomery_product(const Scalar& a, const Scalar& b) const;
  void reduce_once(Scalar& x, Word carry) const;

  std::size_t bits_;
  std::size_t size_;  // In words; R = 2^(64 size_).
  Scalar q_;
  Scalar r_;
  Scalar r_squared_;
  Word negated_inverse_;
};

}  // namespace xtr
