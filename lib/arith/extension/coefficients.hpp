// GF(p) for the portable kernels: residues of L limbs, and the two ways to reduce a sum of
// products.
#pragma once

#include <algorithm>
#include <cmath>

#include "arith/checked.hpp"
#include "arith/extension/kernels.hpp"
#include "arith/extension/polynomial.hpp"
#include "arith/mask.hpp"

namespace xtr::extension {

// Limbs and columns are in two's complement. Carried, all limbs but the top are in [0, 2^bits_).
template <std::size_t L>
class Coefficients {
 public:
  using Residue = Factor<L>;
  using Product = typename Polynomials<L>::Product;

  // The copies stay in registers, where stores to an element cannot be taken to change them.
  explicit Coefficients(const Shape& shape)
      : bits_(shape.limb_bits),
        mask_((Word{1} << bits_) - 1),
        negated_inverse_(shape.negated_inverse),
        folding_(shape.folding) {
    std::copy_n(shape.p, L, p_.begin());
  }

  [[gnu::always_inline]] Residue add(const Residue& a, const Residue& b) const {
    return checked(lift(a + b - p_));
  }
  [[gnu::always_inline]] Residue subtract(const Residue& a, const Residue& b) const {
    return checked(lift(a - b));
  }

  // t / R mod p, for |t| < 2^10 p^2 with no column past 2^126. Either method gives a value in
  // (-p, 2p).
  [[gnu::always_inline]] Residue reduce(const Product& t) const {
    ++tally.reductions;
    XTR_CHECK(is_reducible_var(t));
    return checked(lift(lift(folding_.rounds != 0 ? fold(t) : montgomery(t)) - p_));
  }

 private:
  static Word shift(Word x, std::size_t bits) {
    return static_cast<Word>(static_cast<std::int64_t>(x) >> bits);
  }
  // By 1 to 63 bits. Compilers would allow for a longer shift, at twice the cost.
  static Wide shift(Wide x, std::size_t bits) {
    const auto high = static_cast<Word>(x >> kWordBits);
    const Word low = static_cast<Word>(x) >> bits | high << (kWordBits - bits);
    return Wide{shift(high, bits)} << kWordBits | low;
  }

  [[gnu::always_inline]] Residue carry(Residue x) const {
#pragma GCC unroll 3
    for (std::size_t i = 0; i + 1 < L; ++i) {
      x[i + 1] += shift(x[i], bits_);
      x[i] &= mask_;
    }
    return x;
  }

  // x, carried, plus p if it is negative.
  [[gnu::always_inline]] Residue lift(Residue x) const {
    x = carry(x);
    const Word negative = opaque(shift(x[L - 1], kWordBits - 1));
#pragma GCC unroll 3
    for (std::size_t i = 0; i < L; ++i) x[i] += p_[i] & negative;
    return carry(x);
  }

  bool is_reducible_var(const Product& t) const {
    const auto value = [&](const auto& digits) {  // Over 2^((size - 1) bits_), to stay in range.
      double sum = 0;
      for (const Wide digit : digits) {
        sum = std::ldexp(sum, -static_cast<int>(bits_)) +
              static_cast<double>(static_cast<SignedWide>(digit));
      }
      return sum;
    };
    const auto fits = [](Wide column) { return (column + (Wide{1} << 126)) >> 127 == 0; };
    return std::ranges::all_of(t, fits) && std::abs(value(t)) < 1024.001 * value(p_) * value(p_);
  }

  Residue checked(const Residue& x) const {
    XTR_CHECK(x[L - 1] >> (kWordBits - 1) == 0 && carry(x - p_)[L - 1] >> (kWordBits - 1) == 1);
    return x;
  }

  [[gnu::always_inline]] Residue montgomery(const Product& t) const {
    Residue multiple;
    Residue result;
    Wide sum = 0;
#pragma GCC unroll 3
    for (std::size_t k = 0; k < L; ++k) {
      sum += t[k];
      for (std::size_t i = 0; i < k; ++i) sum += Wide{multiple[i]} * p_[k - i];
      multiple[k] = static_cast<Word>(sum) * negated_inverse_ & mask_;
      sum = shift(sum + Wide{multiple[k]} * p_[0], bits_);
    }
#pragma GCC unroll 3
    for (std::size_t k = 0; k + 1 < L; ++k) {
      sum += t[L + k];
      for (std::size_t i = k + 1; i < L; ++i) sum += Wide{multiple[i]} * p_[L + k - i];
      result[k] = static_cast<Word>(sum) & mask_;
      sum = shift(sum, bits_);
    }
    result[L - 1] = static_cast<Word>(sum);
    return result;
  }

  // Han et al., section 4.4, with a fixed number of rounds and with signs kept, so that it serves
  // 2^n + c too. The upper L limbs come down first, all at once. What then lies past 2^n fits a
  // word, even times c, and each round shortens it.
  [[gnu::always_inline]] Residue fold(const Product& t) const {
    std::array<Word, 2 * L> limbs;
    Wide sum = 0;
#pragma GCC unroll 5
    for (std::size_t k = 0; k < 2 * L - 1; ++k) {
      sum += t[k];
      limbs[k] = static_cast<Word>(sum) & mask_;
      sum = shift(sum, bits_);
    }
    limbs[2 * L - 1] = static_cast<Word>(sum);

    Residue x;
    sum = 0;
#pragma GCC unroll 3
    for (std::size_t i = 0; i < L; ++i) {
      sum = shift(sum, bits_) + limbs[i] + signed_product(limbs[L + i], folding_.weight);
      x[i] = static_cast<Word>(sum) & mask_;
    }
    auto excess = static_cast<Word>(shift(sum, folding_.top_bits));
    for (std::size_t round = 1;; ++round) {
      x[L - 1] &= folding_.top_mask;
      x[0] += excess * static_cast<Word>(folding_.c);
      if (round == folding_.rounds) return x;
      x = carry(x);
      excess = shift(x[L - 1], folding_.top_bits);
    }
  }

  std::size_t bits_;
  Word mask_;
  Word negated_inverse_;
  Folding folding_;
  Residue p_;
};

}  // namespace xtr::extension
