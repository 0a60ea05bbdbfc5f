#include "ecc2/parameters/two_adic.hpp"

#include <algorithm>
#include <bit>

#include "arith/unroll.hpp"

namespace xtr::ecc2 {
namespace {

using Coefficient = TwoAdicRing::Coefficient;
using Element = TwoAdicRing::Element;

constexpr std::size_t kWords = std::tuple_size_v<Coefficient>;

void cut(std::vector<Coefficient>& coefficients, std::size_t bits) {
  Coefficient mask = {};
  std::fill_n(mask.begin(), bits / kWordBits, ~Word{0});
  mask.at(bits / kWordBits) = (Word{1} << bits % kWordBits) - 1;
  for (Coefficient& c : coefficients) repeat<kWords>([&](std::size_t i) { c[i] &= mask[i]; });
}

// The bits of the largest coefficient.
std::size_t width(const Element& x) {
  Coefficient any = {};
  for (const Coefficient& c : x.coefficients)
    repeat<kWords>([&](std::size_t i) { any[i] |= c[i]; });
  return BigNum::from_words(any).bits();
}

// The value at u = 256^slot, for coefficients of `bits` bits.
BigNum pack(const Element& x, std::size_t bits, std::size_t slot) {
  std::vector<std::uint8_t> bytes(x.coefficients.size() * slot);
  std::uint8_t* end = bytes.data() + bytes.size();
  for (const Coefficient& c : x.coefficients) {
    for (std::size_t j = 0; 8 * j < bits; ++j) {
      *(end - 1 - j) = static_cast<std::uint8_t>(c[j / 8] >> (j % 8 * 8));
    }
    end -= slot;
  }
  return BigNum::from_bytes(bytes);
}

// The way back. Each coefficient is right in its low `bits` bits.
std::vector<Coefficient> unpack(const BigNum& x, std::size_t count, std::size_t bits,
                                std::size_t slot) {
  const Bytes bytes = x.to_bytes(count * slot);
  const std::size_t used = std::min(slot, ceil_div(bits, 8));
  std::vector<Coefficient> coefficients(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* const end = bytes.data() + (count - i) * slot;
    Word word = 0;
    for (std::size_t j = used; j-- > 0;) {
      word = word << 8 | *(end - 1 - j);
      if (j % 8 == 0) coefficients[i][j / 8] = word;
    }
  }
  return coefficients;
}

// x/k mod 2^bits, where k's factors of 2 divide x.
BigNum divide(const BigNum& x, Word k, std::size_t bits) {
  const auto twos = static_cast<std::size_t>(std::countr_zero(k));
  const BigNum odd = k >> twos;
  return (x >> twos) * odd.inverse_mod(power_of_two(bits)).value() % power_of_two(bits);
}

// Of a multiple of 4. As k! has fewer than k factors of 2, the k-th term has more than k.
BigNum exponential(const BigNum& x, std::size_t bits) {
  BigNum sum = 1;
  BigNum term = 1;
  for (Word k = 1; k < bits; ++k) {
    term = divide(term * x, k, 2 * bits);
    sum = sum + term;
  }
  return sum % power_of_two(bits);
}

// A step of Newton's takes a root from this many bits to twice as many, less one.
std::size_t half_precision(std::size_t bits) { return bits / 2 + 1; }

}  // namespace

Element operator+(Element a, const Element& b) {
  for (std::size_t i = 0; i < a.coefficients.size(); ++i) {
    add_words(a.coefficients[i], a.coefficients[i], b.coefficients[i]);
  }
  return a;
}

Element operator-(Element a, const Element& b) {
  for (std::size_t i = 0; i < a.coefficients.size(); ++i) {
    subtract_words(a.coefficients[i], a.coefficients[i], b.coefficients[i]);
  }
  return a;
}

Element operator<<(Element a, std::size_t bits) {
  const std::size_t words = bits / kWordBits;
  for (Coefficient& c : a.coefficients) {
    for (std::size_t i = kWords; i-- > 0;) {
      const Wide pair =
          Wide{i >= words ? c[i - words] : 0} << kWordBits | (i > words ? c[i - words - 1] : 0);
      c[i] = static_cast<Word>(pair << bits % kWordBits >> kWordBits);
    }
  }
  return a;
}

Element operator>>(Element a, std::size_t bits) {
  for (Coefficient& c : a.coefficients) {
    const auto word = [&](std::size_t i) { return i < kWords ? c[i] : 0; };
    for (std::size_t i = 0, from = bits / kWordBits; i < kWords; ++i, ++from) {
      c[i] =
          static_cast<Word>((Wide{word(from + 1)} << kWordBits | word(from)) >> bits % kWordBits);
    }
  }
  return a;
}

// The traces come from Newton's identities.
TwoAdicRing::TwoAdicRing(std::span<const std::size_t> modulus)
    : modulus_(modulus.begin(), modulus.end()), traces_(degree()), one_(lift(1)) {
  traces_[0] = degree();
  for (std::size_t i = 1; i < degree(); ++i) {
    for (const std::size_t exponent : modulus.subspan(1)) {
      const std::size_t gap = degree() - exponent;
      if (gap <= i) traces_[i] = traces_[i] - (gap == i ? BigNum(i) : traces_[i - gap]);
    }
  }
}

Element TwoAdicRing::lift(const BigNum& polynomial) const {
  Element x = {std::vector<Coefficient>(degree())};
  for (std::size_t i = 0; i < degree(); ++i) x.coefficients[i][0] = polynomial.bit(i) ? 1 : 0;
  return x;
}

// The same residue, with a leading 1. libcrypto uses Karatsuba's method only on factors of one
// length, and this gives them that.
Element TwoAdicRing::with_modulus(Element x, std::size_t bits) const {
  x.coefficients.emplace_back();
  for (const std::size_t exponent : modulus_) {
    add_words(x.coefficients[exponent], x.coefficients[exponent], Coefficient{1});
  }
  cut(x.coefficients, bits);
  return x;
}

// Kronecker's substitution: one product of integers, in which no coefficient reaches the next.
Element TwoAdicRing::multiply(const Element& a, const Element& b, std::size_t bits) const {
  const Element x = with_modulus(a, bits);
  const Element y = with_modulus(b, bits);
  const std::size_t x_bits = width(x);
  const std::size_t y_bits = width(y);
  const std::size_t slot = ceil_div(x_bits + y_bits + std::bit_width(degree()), 8);
  std::vector<Coefficient> c =
      unpack(pack(x, x_bits, slot) * pack(y, y_bits, slot), 2 * degree() + 1, bits, slot);
  for (; c.size() > degree(); c.pop_back()) {
    for (const std::size_t exponent : std::span(modulus_).subspan(1)) {
      const WordSpan lower(c[c.size() - 1 - degree() + exponent].data(), ceil_div(bits, kWordBits));
      subtract_words(lower, lower, c.back());
    }
  }
  cut(c, bits);
  return {std::move(c)};
}

// z + z(1 - wz^2)/2. The error is shifted down first, so that its product is a short one.
Element TwoAdicRing::inverse_root(const Element& w, std::size_t bits) const {
  if (bits <= 3) return one_ - ((w - one_) >> 1);  // The step from z = 1.
  const std::size_t half = half_precision(bits);
  const Element z = inverse_root(w, half);
  const Element error = one_ - multiply(w, multiply(z, z, bits + 1), bits + 1);
  return z + (multiply(z, error >> (half + 1), bits - half) << half);
}

// s + z(w - s^2)/2, as Karp and Markstein have it: no factor has more than half the bits.
Element TwoAdicRing::root(const Element& w, std::size_t bits) const {
  const std::size_t half = half_precision(bits);
  const Element z = inverse_root(w, half);
  const Element s = multiply(w, z, half);
  const Element error = w - multiply(s, s, bits + 1);
  return s + (multiply(z, error >> (half + 1), bits - half) << half);
}

BigNum TwoAdicRing::trace(const Element& x) const {
  BigNum sum;
  for (std::size_t i = 0; i < degree(); ++i) {
    if (!traces_[i].is_zero()) sum = sum + traces_[i] * BigNum::from_words(x.coefficients[i]);
  }
  return sum;
}

// exp(Tr(log x)). Squarings first bring x nearer to 1, where the logarithm needs fewer terms.
BigNum TwoAdicRing::norm(Element x, std::size_t bits) const {
  constexpr std::size_t kSquarings = 8;
  constexpr std::size_t kZeros = kSquarings + 2;  // At the low end of x - 1.
  // The other guard bits are for the divisions by k.
  const std::size_t working = bits + kNormGuardBits;
  for (std::size_t i = 0; i < kSquarings; ++i) x = multiply(x, x, working);
  const Element y = (x - one_) >> kZeros;
  Element power = one_;
  BigNum logarithm;
  for (Word k = 1; k * kZeros < working; ++k) {
    power = multiply(power, y, working - k * kZeros);
    const BigNum term = divide(trace(power) << (k * kZeros), k, working);
    logarithm = k % 2 == 1 ? logarithm + term : logarithm - term;
  }
  return exponential(logarithm % power_of_two(bits + kSquarings) >> kSquarings, bits);
}

}  // namespace xtr::ecc2
