#include "arith/almost_inverse.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "arith/checked.hpp"
#include "arith/unroll.hpp"

namespace xtr {
namespace {

// a b = u^k f and a c = u^k g, modulo the modulus. Also deg f + deg c <= n and deg g + deg b <= n,
// so N words hold each of them.
template <std::size_t N>
struct State {
  std::array<Word, N> f = {};
  std::array<Word, N> g = {};
  std::array<Word, N> b = {1};
  std::array<Word, N> c = {};
  std::size_t k = 0;
};

// Runs the paper's loop while f or g needs `Live` words, and then goes on in the copy for one
// fewer, as the paper does. The exchange is masked, because a branch on it cannot be predicted.
template <std::size_t N, std::size_t Live>
void shrink_var(State<N>& state) {
  State<N> s = state;  // A local copy stays in registers.
  for (;;) {
    while (s.f[0] % 2 == 0) {
      const auto zeros = static_cast<unsigned>(std::countr_zero(s.f[0] | Word{1} << 63));
      const unsigned rest = kWordBits - zeros;
      repeat<Live - 1>([&](std::size_t i) { s.f[i] = s.f[i] >> zeros | s.f[i + 1] << rest; });
      s.f[Live - 1] >>= zeros;
      repeat<N - 1>([&](std::size_t i) {
        s.c[N - 1 - i] = s.c[N - 1 - i] << zeros | s.c[N - 2 - i] >> rest;
      });
      s.c[0] <<= zeros;
      s.k += zeros;
    }

    Word differs_from_one = s.f[0] ^ 1;
    repeat<Live - 1>([&](std::size_t i) { differs_from_one |= s.f[i + 1]; });
    if (differs_from_one == 0) {
      state = s;
      return;
    }
    const Word top_f = s.f[Live - 1];
    const Word top_g = s.g[Live - 1];
    if ((top_f | top_g) == 0) break;

    const Word exchange = opaque(0 - static_cast<Word>(top_f < (top_g & ~top_f)));  // deg f < deg g
    const auto add = [exchange](Word& sum, Word& other) {
      sum ^= other;
      other ^= sum & exchange;
    };
    repeat<Live>([&](std::size_t i) { add(s.f[i], s.g[i]); });
    repeat<N>([&](std::size_t i) { add(s.b[i], s.c[i]); });
  }
  state = s;
  if constexpr (Live > 1) shrink_var<N, Live - 1>(state);
}

template <std::size_t N>
AlmostInverse almost_inverse_in_var(const Poly& a, std::span<const std::size_t> modulus) {
  State<N> state;
  std::copy_n(a.words, N, state.f.begin());
  for (const std::size_t term : modulus) state.g[term / kWordBits] |= Word{1} << (term % kWordBits);
  shrink_var<N, N>(state);
  AlmostInverse result = {{}, state.k};
  std::copy_n(state.b.begin(), N, result.b.words);
  return result;
}

}  // namespace

AlmostInverse almost_inverse_var(const Poly& a, std::span<const std::size_t> modulus) {
  const std::size_t words = ceil_div(modulus[0], kWordBits);
  XTR_CHECK(!a.is_zero_var() && words <= 9);
  if (words <= 3) return almost_inverse_in_var<3>(a, modulus);
  if (words <= 4) return almost_inverse_in_var<4>(a, modulus);
  if (words <= 5) return almost_inverse_in_var<5>(a, modulus);
  if (words <= 7) return almost_inverse_in_var<7>(a, modulus);
  return almost_inverse_in_var<9>(a, modulus);
}

// A word at a time: adds the multiple of the modulus 1 + r that clears the low bits, and shifts.
// That multiple is b / (1 + r) = b (1 + r)(1 + r^2)(1 + r^4)... mod u^64. For the paper's trinomial
// one factor is left, which is its second pass.
Poly divide_by_power_of_u_var(Poly b, std::size_t k, std::span<const std::size_t> modulus) {
  const std::size_t words = ceil_div(modulus[0], kWordBits);
  const auto r = modulus.first(modulus.size() - 1);
  while (k > 0) {
    const std::size_t step = std::min(k, kWordBits);
    Word multiple = b.words[0];
    for (std::size_t scale = 1; scale * r.back() < kWordBits; scale *= 2) {
      const Word factor = multiple;
      for (const std::size_t term : r) {
        if (scale * term < kWordBits) multiple ^= factor << (scale * term);
      }
    }
    multiple &= ~Word{0} >> (kWordBits - step);
    for (const std::size_t term : modulus) {
      const Wide shifted = Wide{multiple} << (term % kWordBits);
      b.words[term / kWordBits] ^= static_cast<Word>(shifted);
      b.words[term / kWordBits + 1] ^= static_cast<Word>(shifted >> kWordBits);
    }
    for (std::size_t i = 0; i < words; ++i) {
      b.words[i] = static_cast<Word>(((Wide{b.words[i + 1]} << kWordBits) | b.words[i]) >> step);
    }
    b.words[words] = 0;
    k -= step;
  }
  return b;
}

}  // namespace xtr
