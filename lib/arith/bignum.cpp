#include "arith/bignum.hpp"

#include <openssl/bn.h>
#include <openssl/err.h>

#include <stdexcept>
#include <utility>

namespace xtr {
namespace {

void require(bool done) {
  if (!done) throw std::runtime_error("libcrypto could not do integer arithmetic");
}

// Runs a libcrypto function that takes its result first, and returns 1 on success.
template <class Function, class... Arguments>
BigNum compute(Function function, Arguments... arguments) {
  BigNum result;
  require(function(result.get(), arguments...) == 1);
  return result;
}

std::optional<BigNum> parse(std::string_view digits, std::string_view alphabet,
                            int (*convert)(BIGNUM**, const char*)) {
  if (digits.empty() || digits.find_first_not_of(alphabet) != std::string_view::npos) return {};
  BigNum result;
  BIGNUM* value = result.get();
  require(convert(&value, std::string(digits).c_str()) != 0);
  return result;
}

}  // namespace

BigNum::BigNum() : value_(BN_new()) { require(value_ != nullptr); }
BigNum::BigNum(Word value) : BigNum() { require(BN_set_word(value_, value) == 1); }
BigNum::BigNum(const BigNum& other) : value_(BN_dup(other.value_)) { require(value_ != nullptr); }
BigNum::BigNum(BigNum&& other) noexcept : value_(std::exchange(other.value_, nullptr)) {}
BigNum::~BigNum() { BN_clear_free(value_); }

BigNum& BigNum::operator=(BigNum other) noexcept {
  std::swap(value_, other.value_);
  return *this;
}

BN_CTX* BigNum::context() {
  thread_local const std::unique_ptr<BN_CTX, void (*)(BN_CTX*)> scratch(BN_CTX_new(), BN_CTX_free);
  require(scratch != nullptr);
  return scratch.get();
}

BigNum BigNum::from_bytes(ByteView big_endian) {
  BigNum result;
  require(BN_bin2bn(big_endian.data(), static_cast<int>(big_endian.size()), result.get()));
  return result;
}

BigNum BigNum::from_words(WordView words) {
  Bytes big_endian(words.size_bytes());
  limbs_to_bytes(big_endian, words);
  return from_bytes(big_endian);
}

std::optional<BigNum> BigNum::from_hex(std::string_view digits) {
  return parse(digits, "0123456789abcdefABCDEF", BN_hex2bn);
}

std::optional<BigNum> BigNum::from_decimal(std::string_view digits) {
  return parse(digits, "0123456789", BN_dec2bn);
}

Bytes BigNum::to_bytes() const { return to_bytes(bytes()); }

Bytes BigNum::to_bytes(std::size_t size) const {
  Bytes result(size);
  require(bytes() <= size);
  if (size > 0) BN_bn2binpad(value_, result.data(), static_cast<int>(size));
  return result;
}

Words BigNum::to_words(std::size_t count, std::size_t limb_bits) const {
  require(bits() <= count * limb_bits);
  Words limbs(count);
  limbs_from_bytes(limbs, to_bytes(), limb_bits);
  return limbs;
}

Word BigNum::low_word() const {
  Word word = 0;
  limbs_from_bytes({&word, 1}, to_bytes());
  return word;
}

std::string BigNum::to_hex() const {
  std::string digits;
  const Words words = to_words(ceil_div(bits(), kWordBits));
  for (std::size_t i = ceil_div(bits(), 4); i-- > 0;) {
    digits += "0123456789abcdef"[bits_at(words, 4 * i, 4)];
  }
  return digits.empty() ? "0" : digits;
}

std::size_t BigNum::bits() const { return BN_num_bits(value_); }
bool BigNum::is_negative() const { return BN_is_negative(value_) == 1; }

bool BigNum::bit(std::size_t position) const {
  return BN_is_bit_set(value_, static_cast<int>(position)) == 1;
}

bool BigNum::is_prime() const {
  const int answer = BN_check_prime(value_, context(), nullptr);
  require(answer >= 0);
  return answer == 1;
}

// Newton's iteration, from above.
BigNum BigNum::sqrt() const {
  if (is_zero()) return 0;
  BigNum root = power_of_two(ceil_div(bits(), 2));
  while (true) {
    BigNum next = (root + *this / root) >> 1;
    if (next >= root) return root;
    root = std::move(next);
  }
}

BigNum BigNum::pow_mod(const BigNum& exponent, const BigNum& modulus) const {
  return compute(BN_mod_exp, get(), exponent.get(), modulus.get(), context());
}

std::optional<BigNum> BigNum::inverse_mod(const BigNum& modulus) const {
  BigNum inverse;
  if (BN_mod_inverse(inverse.get(), value_, modulus.get(), context()) != nullptr) return inverse;
  ERR_clear_error();
  return std::nullopt;
}

BigNum operator+(const BigNum& a, const BigNum& b) { return compute(BN_add, a.get(), b.get()); }
BigNum operator-(const BigNum& a, const BigNum& b) { return compute(BN_sub, a.get(), b.get()); }
BigNum operator-(const BigNum& a) { return BigNum() - a; }

BigNum operator*(const BigNum& a, const BigNum& b) {
  return compute(BN_mul, a.get(), b.get(), BigNum::context());
}

BigNum operator/(const BigNum& a, const BigNum& b) {
  BigNum rest;
  const BigNum towards_zero = compute(BN_div, rest.get(), a.get(), b.get(), BigNum::context());
  return rest.is_negative() ? towards_zero - 1 : towards_zero;
}

BigNum operator%(const BigNum& a, const BigNum& b) {
  return compute(BN_nnmod, a.get(), b.get(), BigNum::context());
}

BigNum operator<<(const BigNum& a, std::size_t bits) {
  return compute(BN_lshift, a.get(), static_cast<int>(bits));
}

BigNum operator>>(const BigNum& a, std::size_t bits) {
  return compute(BN_rshift, a.get(), static_cast<int>(bits));
}

bool operator==(const BigNum& a, const BigNum& b) { return BN_cmp(a.get(), b.get()) == 0; }

std::strong_ordering operator<=>(const BigNum& a, const BigNum& b) {
  return BN_cmp(a.get(), b.get()) <=> 0;
}

BigNum gcd(const BigNum& a, const BigNum& b) {
  return compute(BN_gcd, a.get(), b.get(), BigNum::context());
}

}  // namespace xtr
