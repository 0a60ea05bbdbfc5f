#include "arith/extension/arithmetic.hpp"

#include <algorithm>
#include <array>

#include "arith/checked.hpp"
#include "arith/counters.hpp"

namespace xtr::extension {
namespace {

constexpr std::size_t kMaxOffsetBits = 24;  // Of c, so that a round of folding can use words.
constexpr std::size_t kKaratsubaLimbs = 4;  // With fewer, the additions cost more than they save.
constexpr Word kTopBit = Word{1} << (kWordBits - 1);

// p as 2^bits - c, for the nearer power of two.
std::pair<std::size_t, BigNum> near_power_of_two(const BigNum& p) {
  const std::size_t bits = p.bit(p.bits() - 2) ? p.bits() : p.bits() - 1;
  return {bits, power_of_two(bits) - p};
}

// Once the upper limbs are down, a number has `excess` bits past 2^bits. A round multiplies them by
// c; when that comes to less than 2^(bits - 1), the result is in (-p, 2p).
Folding plan_folding(const BigNum& p, std::size_t limbs, std::size_t limb_bits) {
  const auto [bits, c] = near_power_of_two(p);
  const auto magnitude = static_cast<std::int64_t>(c.low_word());
  const std::size_t slack = limbs * limb_bits - bits;
  Folding folding;
  folding.c = c.is_negative() ? -magnitude : magnitude;
  folding.weight = folding.c * (std::int64_t{1} << slack);
  folding.top_bits = limb_bits - slack;
  XTR_CHECK(slack < limb_bits);
  folding.top_mask = (Word{1} << folding.top_bits) - 1;
  std::size_t excess = std::max(slack, kPortableSpareBits + 1 + c.bits()) + 1;
  for (folding.rounds = 1; excess + c.bits() >= bits; ++folding.rounds) {
    excess = excess + c.bits() - bits + 1;
  }
  return folding;
}

std::size_t portable_limbs(const BigNum& p) {
  return *std::ranges::lower_bound(kPortableLimbCounts,
                                   ceil_div(p.bits() + kPortableSpareBits, kPortableLimbBits));
}

std::size_t vector_limbs(const BigNum& p) {
  return ceil_div(p.bits() + kVectorSpareBits, kWideLimbBits);
}

}  // namespace

bool is_pseudo_mersenne(const BigNum& p) {
  const auto [bits, c] = near_power_of_two(p);
  return bits >= 3 && c.bits() <= std::min(bits / 2, kMaxOffsetBits);
}

bool fits_vectors(const BigNum& p) { return vector_limbs(p) <= kMaxVectorLimbs; }

Technique portable_technique(const BigNum& p) {
  return {.karatsuba = portable_limbs(p) >= kKaratsubaLimbs, .folding = is_pseudo_mersenne(p)};
}

Arithmetic::Arithmetic(const BigNum& p, std::size_t m, const BigNum& binomial, Technique technique)
    : p_(p) {
  shape_.degree = 2 * m;
  shape_.all_one = binomial.is_zero();
  if (technique.vector != nullptr) {
    const std::size_t vectors = ceil_div(shape_.degree + (shape_.all_one ? 1 : 0), kLanes);
    shape_.limbs = vector_limbs(p);
    shape_.limb_bits = kWideLimbBits;
    shape_.stride = vectors * kLanes;
    kernels_ = &technique.vector(shape_.limbs, vectors);
    plan_moves();
  } else {
    // Limbs are no longer than they must be, so that the top one holds bit n of 2^n +- c.
    shape_.limbs = portable_limbs(p);
    shape_.limb_bits = ceil_div(p.bits() + kPortableSpareBits, shape_.limbs);
    shape_.stride = shape_.degree;
    shape_.small_w = binomial <= kMaxSmallW ? binomial.low_word() : 0;
    shape_.karatsuba = technique.karatsuba;
    if (technique.folding) shape_.folding = plan_folding(p, shape_.limbs, shape_.limb_bits);
    kernels_ = &portable_kernels(shape_.limbs, shape_.degree);
  }
  XTR_CHECK(words() <= kMaxWords);
  std::ranges::copy(p.to_words(shape_.limbs, shape_.limb_bits), shape_.p);
  shape_.negated_inverse = negated_inverse(p.low_word());

  const BigNum r = power_of_two(shape_.folding.rounds != 0 ? 0 : shape_.limbs * shape_.limb_bits);
  r_squared_ = in_every_column(r * r % p);
  plain_one_ = in_every_column(1);
  w_ = in_every_column(binomial * r % p);
  shape_.w = w_.data();
}

void Arithmetic::decode(Word* out, ByteView encoding) const {
  const std::size_t width = p_.bytes();
  std::fill_n(out, words(), 0);
  std::array<Word, kMaxLimbs> limbs;
  for (std::size_t k = 0; k < shape_.degree; ++k) {
    limbs_from_bytes({limbs.data(), shape_.limbs}, encoding.subspan(k * width, width),
                     shape_.limb_bits);
    put(out, k, limbs.data());
  }
  scale_uncounted(out, r_squared_);
}

Bytes Arithmetic::encode(const Word* x) const {
  const std::size_t width = p_.bytes();
  std::array<Word, kMaxWords> plain;
  std::copy_n(x, words(), plain.begin());
  scale_uncounted(plain.data(), plain_one_);
  Bytes encoding(shape_.degree * width);
  std::array<Word, kMaxLimbs> limbs;
  for (std::size_t k = 0; k < shape_.degree; ++k) {
    for (std::size_t i = 0; i < shape_.limbs; ++i) limbs[i] = plain[i * shape_.stride + k];
    limbs_to_bytes(ByteSpan(encoding).subspan(k * width, width), {limbs.data(), shape_.limbs},
                   shape_.limb_bits);
  }
  return encoding;
}

// Under the all-one polynomial, 1 is minus the sum of the basis.
Bytes Arithmetic::integer_bytes(Word value) const {
  const Bytes first = ((shape_.all_one ? -BigNum(value) : value) % p_).to_bytes(p_.bytes());
  Bytes encoding(shape_.degree * first.size());
  for (std::size_t k = 0; k < (shape_.all_one ? shape_.degree : 1); ++k) {
    std::copy(first.begin(), first.end(), &encoding[k * first.size()]);
  }
  return encoding;
}

// x' (xx')^(P - 2), as xx' lies in GF(P) for P = p^m.
void Arithmetic::invert(Word* x) const {
  ++tally.inversions;
  BigNum exponent = p_;
  for (std::size_t i = 1; i < shape_.degree / 2; ++i) exponent = exponent * p_;
  exponent = exponent - 2;
  alignas(64) Word conjugate[kMaxWords];
  alignas(64) Word norm[kMaxWords];
  kernels_->conjugate(shape_, conjugate, x);
  kernels_->multiply(shape_, norm, x, conjugate);
  std::copy_n(norm, words(), x);
  for (std::size_t i = exponent.bits() - 1; i-- > 0;) {
    kernels_->multiply(shape_, x, x, x);
    if (exponent.bit(i)) kernels_->multiply(shape_, x, x, norm);
  }
  kernels_->multiply(shape_, x, x, conjugate);
}

void Arithmetic::scale_uncounted(Word* x, const Words& factor) const {
  if (shape_.folding.rounds != 0) return;  // R is 1.
  const Uncounted uncounted;
  kernels_->multiply_columns(shape_, x, x, factor.data());
}

Words Arithmetic::in_every_column(const BigNum& value) const {
  const Words limbs = value.to_words(shape_.limbs, shape_.limb_bits);
  Words element(words());
  for (std::size_t k = 0; k < shape_.degree; ++k) put(element.data(), k, limbs.data());
  return element;
}

void Arithmetic::put(Word* x, std::size_t column, const Word* limbs) const {
  for (std::size_t i = 0; i < shape_.limbs; ++i) x[i * shape_.stride + column] = limbs[i];
}

// Column n holds 0, and under the all-one polynomial stands for X^(n+1) = 1.
void Arithmetic::plan_moves() {
  const std::size_t n = shape_.degree;
  for (std::size_t column = 0; column < shape_.stride; ++column) {
    const std::size_t k = std::min(column, n);
    const auto move = [&](std::size_t row) -> Word& {
      return moves_[row * shape_.stride + column];
    };
    for (std::size_t j = 0; j < n; ++j) {
      if (shape_.all_one) {
        move(j) = k > j ? k - j - 1 : k + n - j;
      } else {
        move(j) = k == n ? n : k >= j ? k - j : (k + n - j) | kTopBit;
      }
    }
    move(n) = !shape_.all_one ? k % 2 * kTopBit : k < n ? n - 1 - k : n;
  }
  shape_.moves = moves_;
}

}  // namespace xtr::extension
