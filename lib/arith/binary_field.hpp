// GF(2^n), for odd n, in a polynomial basis. One element type serves every degree, so the code
// above it is compiled once; the multiplier for a modulus and a CPU comes from BinaryLanes.
#pragma once

#include "arith/mask.hpp"

namespace xtr {

// A polynomial over GF(2): bit i is the coefficient of u^i. The words are a plain array because
// the CPU-specific files index them, and must instantiate nothing that portable code shares.
struct alignas(16) Poly {
  static constexpr std::size_t kWords = 10;
  Word words[kWords];

  Mask is_zero() const { return Mask::is_zero(words); }
  bool is_zero_var() const {
    Word any = 0;
    for (const Word word : words) any |= word;
    return any == 0;
  }
};

inline constexpr Poly kPolyOne = {{1}};

// Combines words in aligned pairs. Left to itself the compiler also loads across pairs, and such a
// load has to wait until both stores have reached the cache.
template <class Combine>
[[gnu::always_inline]] inline Poly in_pairs(const Poly& a, const Poly& b, Combine combine) {
  using Pair [[gnu::vector_size(2 * sizeof(Word)), gnu::may_alias]] = Word;
  Poly result;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Poly::kWords; i += 2) {
    *reinterpret_cast<Pair*>(result.words + i) = combine(
        *reinterpret_cast<const Pair*>(a.words + i), *reinterpret_cast<const Pair*>(b.words + i));
  }
  return result;
}

inline Poly operator+(const Poly& a, const Poly& b) {
  return in_pairs(a, b, [](auto x, auto y) { return x ^ y; });
}

inline Poly select(Mask mask, const Poly& if_true, const Poly& if_false) {
  return in_pairs(if_true, if_false,
                  [mask](auto x, auto y) { return y ^ ((x ^ y) & mask.word()); });
}

struct BinaryKernels {
  std::size_t modulus[5];  // The exponents, highest first, and then zeros.
  Poly (*multiply)(const Poly& a, const Poly& b);
  Poly (*square)(const Poly& a, std::size_t times);
  bool counted;
};

// Operands and results have degree below n.
class BinaryField {
 public:
  using Element = Poly;

  explicit BinaryField(const BinaryKernels& kernels);

  std::size_t degree() const { return kernels_.modulus[0]; }
  std::size_t words() const { return ceil_div(degree(), kWordBits); }
  std::size_t bytes() const { return ceil_div(degree(), 8); }
  std::span<const std::size_t> modulus() const { return {kernels_.modulus, terms_}; }

  // From at most 8 * Poly::kWords bytes. What comes from outside must then pass is_reduced_var.
  static Poly from_bytes(ByteView big_endian);
  bool is_reduced_var(const Poly& a) const;
  void to_bytes(ByteSpan big_endian, const Poly& a) const;

  Poly multiply(const Poly& a, const Poly& b) const { return kernels_.multiply(a, b); }
  // a^(2^times).
  Poly square(const Poly& a, std::size_t times = 1) const { return kernels_.square(a, times); }
  // Itoh and Tsujii's chain for a^(2^n - 2), which is 0 for 0.
  Poly invert(const Poly& a) const;
  // The almost inverse, and then the division by u^k. `a` is not 0.
  Poly invert_var(const Poly& a) const;

  // The sum of the conjugates, 0 or 1.
  Word trace(const Poly& a) const;
  // A root of z^2 + z = a, if the trace of `a` is 0.
  Poly half_trace(const Poly& a) const;

 private:
  BinaryKernels kernels_;
  std::size_t terms_ = 1;
  Poly traces_ = {};  // Bit i is the trace of u^i.
};

}  // namespace xtr
