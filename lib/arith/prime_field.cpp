#include "arith/prime_field.hpp"

#include <algorithm>

#include "arith/checked.hpp"
#include "arith/divsteps.hpp"

namespace xtr {
namespace {

// Straight code for more limbs than this would outgrow the instruction cache.
constexpr std::size_t kMaxUnrolled = 18;
constexpr std::size_t kReciprocalBits = 40;

template <std::size_t N>
constexpr Word kLimbMask = (Word{1} << residue_limb_bits(N)) - 1;

template <std::size_t N>
Residue<N> limbs_of(const BigNum& value) {
  Residue<N> x;
  std::copy_n(value.to_words(N, residue_limb_bits(N)).data(), N, x.limbs.data());
  return x;
}

// The least weight that these limbs can have.
template <std::size_t N>
Word weight(const Residue<N>& x) {
  Word most = 0;
  for (std::size_t i = 0; i < N; ++i) {
    const Word size = std::min(x.limbs[i], 0 - x.limbs[i]);
    most = std::max(most, ceil_div(size, Word{1} << (residue_limb_bits(N) - (i + 1 < N ? 0 : 7))));
  }
  return most;
}

template <std::size_t N>
bool is_within_bounds(const Product<N>& x) {
  constexpr SignedWide kLimit = SignedWide{kMaxProductWeight * N} << (2 * residue_limb_bits(N));
  return std::all_of(x.columns.begin(), x.columns.end(),
                     [](SignedWide column) { return -kLimit <= column && column <= kLimit; });
}

// The sum of a[i] b[k - i] over all i below `end`, which is at most N.
template <std::size_t N>
[[gnu::always_inline]] inline SignedWide column_of(const Residue<N>& a, const Residue<N>& b,
                                                   std::size_t k, std::size_t end = N) {
  const Word* a_limbs = a.limbs.data();
  const Word* b_limbs = b.limbs.data();
  // Each column reads the limbs afresh. Left to share them, GCC copies them all to the stack.
  if constexpr (N > 3) asm volatile("" : "+r"(a_limbs), "+r"(b_limbs));
  const std::size_t stop = std::min(k + 1, end);
  SignedWide sum = 0;
#pragma GCC unroll 18
  for (std::size_t i = k < N ? 0 : k + 1 - N; i < stop; ++i) {
    sum += signed_product(a_limbs[i], b_limbs[k - i]);
  }
  return sum;
}

}  // namespace

template <std::size_t N>
PrimeField<N>::PrimeField(const BigNum& p)
    : bits_(p.bits()),
      p_(limbs_of<N>(p)),
      negated_inverse_(negated_inverse(p.low_word())),
      r_squared_(limbs_of<N>(power_of_two(2 * N * kLimbBits) % p)),
      shifted_p_(limbs_of<N>(p << (N * kLimbBits - 8 - bits_))),
      reciprocal_(static_cast<std::int64_t>((Wide{1} << (kLimbBits + kReciprocalBits)) /
                                            shifted_p_.limbs.back())) {
  XTR_CHECK(p.is_odd() && bits_ <= max_prime_bits(N));
  one_ = integer(1);
}

// (x + mp)/R, for the m in [0, R) that makes it whole, by product scanning. With x of weight W, it
// is within p + WR/128^2 of zero.
template <std::size_t N>
template <class Column>
[[gnu::always_inline]] inline Residue<N> PrimeField<N>::montgomery(Column column) const {
  // A limb that is known not to be negative costs GCC two multiplications for each signed product.
  const Word mask = opaque(kLimbMask<N>);
  Element m;
  Element result;
  SignedWide sum = 0;
  repeat<N, N <= kMaxUnrolled>([&](std::size_t k) XTR_INLINE {
    sum += column(k) + column_of(m, p_, k, k);
    m.limbs[k] = (static_cast<Word>(sum) * negated_inverse_) & mask;
    sum = (sum + signed_product(m.limbs[k], p_.limbs[0])) >> kLimbBits;
  });
  repeat<N - 1, N <= kMaxUnrolled>([&](std::size_t k) XTR_INLINE {
    sum += column(N + k) + column_of(m, p_, N + k);
    result.limbs[k] = static_cast<Word>(sum) & kLimbMask<N>;
    sum >>= kLimbBits;
  });
  result.limbs.back() = static_cast<Word>(sum);
  XTR_CHECK(weight(result) <= 1);
  return result;
}

template <std::size_t N>
Residue<N> PrimeField<N>::multiply(const Element& a, const Element& b) const {
  XTR_CHECK(weight(a) * weight(b) <= kMaxProductWeight);
  return montgomery([&](std::size_t k) XTR_INLINE { return column_of(a, b, k); });
}

template <std::size_t N>
Residue<N> PrimeField<N>::multiply_add(const Element& a, const Element& b, const Element& c,
                                       const Element& d) const {
  XTR_CHECK(weight(a) * weight(b) + weight(c) * weight(d) <= kMaxProductWeight);
  return montgomery([&](std::size_t k)
                        XTR_INLINE { return column_of(a, b, k) + column_of(c, d, k); });
}

template <std::size_t N>
Product<N> PrimeField<N>::product(const Element& a, const Element& b) {
  XTR_CHECK(weight(a) * weight(b) <= kMaxProductWeight);
  Product<N> x;
  repeat<2 * N - 1, N <= kMaxUnrolled>([&](std::size_t k)
                                           XTR_INLINE { x.columns[k] = column_of(a, b, k); });
  return x;
}

template <std::size_t N>
[[gnu::noinline]] Residue<N> PrimeField<N>::reduce(const Product<N>& x) const {
  XTR_CHECK(is_within_bounds(x));
  return montgomery([&](std::size_t k) XTR_INLINE { return x.columns[k]; });
}

// The top limbs give the quotient by p 2^s all but exactly, which leaves less than R/255.
template <std::size_t N>
Residue<N> PrimeField<N>::settle(const Element& x) const {
  XTR_CHECK(weight(x) <= kMaxWeight);
  const auto quotient = static_cast<Word>(signed_product(x.limbs.back(), reciprocal_) >>
                                          (kLimbBits + kReciprocalBits));
  Element result;
  SignedWide sum = 0;
  repeat<N, N <= kMaxUnrolled>([&](std::size_t i) XTR_INLINE {
    sum += static_cast<std::int64_t>(x.limbs[i]) - signed_product(quotient, shifted_p_.limbs[i]);
    result.limbs[i] = static_cast<Word>(sum) & (i + 1 < N ? kLimbMask<N> : ~Word{0});
    sum >>= kLimbBits;
  });
  XTR_CHECK(weight(result) <= 1);
  return result;
}

template <std::size_t N>
Residue<N> PrimeField<N>::integer(Word value) const {
  return multiply({{value & kLimbMask<N>, value >> kLimbBits}}, r_squared_);
}

template <std::size_t N>
Residue<N> PrimeField<N>::decode(ByteView bytes) const {
  Element x;
  limbs_from_bytes(x.limbs, bytes, kLimbBits);
  return multiply(x, r_squared_);
}

// As |x| < R, (x + mp)/R is in [0, p].
template <std::size_t N>
std::array<Word, N> PrimeField<N>::canonical(const Element& x) const {
  Product<N> wide{};
  for (std::size_t i = 0; i < N; ++i) wide.columns[i] = static_cast<std::int64_t>(x.limbs[i]);
  const Element plain = reduce(wide);
  return select(Mask::is_zero((plain - p_).limbs), Element{}, plain).limbs;
}

template <std::size_t N>
void PrimeField<N>::encode(ByteSpan bytes, const Element& x) const {
  limbs_to_bytes(bytes, canonical(x), kLimbBits);
}

template <std::size_t N>
Residue<N> PrimeField<N>::invert(const Element& x) const {
  Element inverse = one_;
  divide_mod<kLimbBits>(inverse.limbs, canonical(x), p_.limbs, bits_);
  return settle(inverse);
}

template <std::size_t N>
Residue<N> PrimeField<N>::invert_var(const Element& x) const {
  Element inverse = one_;
  divide_mod_var<kLimbBits>(inverse.limbs, canonical(x), p_.limbs);
  return settle(inverse);
}

template class PrimeField<3>;
template class PrimeField<4>;
template class PrimeField<5>;
template class PrimeField<7>;
template class PrimeField<9>;
template class PrimeField<12>;
template class PrimeField<18>;
template class PrimeField<26>;
template class PrimeField<36>;

}  // namespace xtr
