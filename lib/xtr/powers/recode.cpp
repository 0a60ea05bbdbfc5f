#include "xtr/powers/recode.hpp"

#include <utility>

namespace xtr::trace {
namespace {

// Bits [begin, end) of n.
Natural slice(WordView n, std::size_t begin, std::size_t end) {
  std::array<Word, Natural::kMaxWords> words{};
  for (std::size_t i = 0; begin + i < end; i += 32) {
    words[i / kWordBits] |= bits_at(n, begin + i, std::min<std::size_t>(32, end - begin - i))
                            << (i % kWordBits);
  }
  return Natural(words);
}

}  // namespace

Natural natural(const BigNum& n) { return Natural(n.to_words(ceil_div(n.bits(), kWordBits))); }

// The lattice is an ideal of the Eisenstein integers, so it has six vectors of the least norm
// a^2 + ab + b^2, which is q, one in each sector. Gauss's reduction finds one of them, and
// (a, b) -> (a + b, -a) goes round them all.
Lattice::Lattice(const GroupSpec& spec) : q_(spec.q), e1_(-spec.p.pow_mod(spec.m, q_)), e2_(1) {
  BigNum a = q_;
  BigNum b = 0;
  for (BigNum norm; (norm = e1_ * (e1_ + e2_) + e2_ * e2_) > q_;) {
    const BigNum twice_inner = a * (2 * e1_ + e2_) + b * (e1_ + 2 * e2_);
    const BigNum nearest = (twice_inner + norm) / (2 * norm);
    a = std::exchange(e1_, a - nearest * e1_);
    b = std::exchange(e2_, b - nearest * e2_);
  }
  while (e1_ <= 0 || e2_ <= 0) e2_ = -std::exchange(e1_, e1_ + e2_);
}

Pair Lattice::halves_var(WordView n) const {
  const BigNum u = BigNum::from_words(n);
  const BigNum sum = e1_ + e2_;
  const BigNum i = e1_ * (u - sum) / q_;
  const BigNum j = (e2_ * u + e1_ * e1_) / q_;
  return {natural(j * e1_ - i * e2_), natural(u - i * e1_ - j * sum)};
}

Chain Lattice::shortest_chain_var() const { return {natural(e2_), natural(e1_), Rules::standard}; }

Pair split_var(WordView n, std::size_t half_bits) {
  return {slice(n, half_bits, 2 * half_bits), slice(n, 0, half_bits)};
}

std::optional<Nested> nest_var(WordView a, WordView b, std::size_t shift, const BigNum& q) {
  const BigNum outer = BigNum::from_words(b) * ((q + 1) >> 1).pow_mod(shift, q) % q;
  const std::optional<BigNum> inverse = outer.inverse_mod(q);
  if (!inverse) return std::nullopt;
  const std::size_t words = ceil_div(q.bits(), kWordBits);
  return Nested{(BigNum::from_words(a) * *inverse % q).to_words(words), outer.to_words(words)};
}

}  // namespace xtr::trace
