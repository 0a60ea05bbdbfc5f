// libcrypto's BIGNUM as a value type. All of it is variable time: for public, cold work only.
#pragma once

#include <openssl/types.h>

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "arith/word.hpp"

namespace xtr {

class BigNum {
 public:
  BigNum();
  BigNum(Word value);  // Implicit, so that formulas read as they do on paper.
  BigNum(const BigNum& other);
  BigNum(BigNum&& other) noexcept;
  BigNum& operator=(BigNum other) noexcept;
  ~BigNum();

  static BigNum from_bytes(ByteView big_endian);
  static BigNum from_words(WordView words);
  // Digits only: no sign, prefix or space.
  static std::optional<BigNum> from_hex(std::string_view digits);
  static std::optional<BigNum> from_decimal(std::string_view digits);

  // These take the magnitude, which must fit where a size is given.
  Bytes to_bytes() const;  // No leading zero bytes, so 0 is empty.
  Bytes to_bytes(std::size_t size) const;
  Words to_words(std::size_t count, std::size_t limb_bits = kWordBits) const;
  Word low_word() const;
  std::string to_hex() const;  // Lower case, with no leading zeros.

  std::size_t bits() const;
  std::size_t bytes() const { return ceil_div(bits(), 8); }
  bool bit(std::size_t position) const;
  bool is_zero() const { return bits() == 0; }
  bool is_odd() const { return bit(0); }
  bool is_negative() const;
  // Wrong with a chance below 2^-128, even for a number made to deceive.
  bool is_prime() const;

  BigNum sqrt() const;  // Rounded down.
  BigNum pow_mod(const BigNum& exponent, const BigNum& modulus) const;
  std::optional<BigNum> inverse_mod(const BigNum& modulus) const;

  BIGNUM* get() { return value_; }
  const BIGNUM* get() const { return value_; }
  static BN_CTX* context();  // This thread's scratch space.

 private:
  BIGNUM* value_;
};

BigNum operator+(const BigNum& a, const BigNum& b);
BigNum operator-(const BigNum& a, const BigNum& b);
BigNum operator-(const BigNum& a);
BigNum operator*(const BigNum& a, const BigNum& b);
// For b > 0: the quotient is rounded towards minus infinity, so the remainder is in [0, b).
BigNum operator/(const BigNum& a, const BigNum& b);
BigNum operator%(const BigNum& a, const BigNum& b);
// These shift the magnitude.
BigNum operator<<(const BigNum& a, std::size_t bits);
BigNum operator>>(const BigNum& a, std::size_t bits);
bool operator==(const BigNum& a, const BigNum& b);
std::strong_ordering operator<=>(const BigNum& a, const BigNum& b);

BigNum gcd(const BigNum& a, const BigNum& b);
inline BigNum power_of_two(std::size_t exponent) { return BigNum(1) << exponent; }

}  // namespace xtr
