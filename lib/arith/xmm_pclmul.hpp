// The 128-bit registers, for the lane types of carryless_vector.hpp. Only CPU-specific files
// include this, and each gets a copy of its own, compiled for its instructions.
#pragma once

#include <immintrin.h>

#include "arith/word.hpp"

namespace xtr {
namespace {

struct Xmm {
  using Vector [[gnu::vector_size(16)]] = Word;
  static constexpr std::size_t kWidth = 2;
  static constexpr std::size_t kPickWidth = 1;

  static __m128i raw(Vector v) { return reinterpret_cast<__m128i>(v); }
  static Vector words(__m128i v) { return reinterpret_cast<Vector>(v); }

  static Vector broadcast(Word word) { return Vector{word, word}; }
  static Vector load(const Word* from) { return Vector{from[0], from[1]}; }
  static Vector load_first(const Word* from) { return Vector{*from, 0}; }
  static Vector pick(const Word* row, Vector /*index*/) { return broadcast(*row); }
  static void store(Word* to, Vector v) { std::memcpy(to, &v, sizeof v); }
  static void store_firsts(Word* to, Vector a, Vector b) { store(to, zip_even(a, b)); }
  static Vector is_zero(Vector v) { return reinterpret_cast<Vector>(v == 0); }

  template <std::size_t Shift>
  static Vector funnel(Vector high, Vector low) {
#ifdef __AVX512VBMI2__
    return words(_mm_shrdi_epi64(raw(low), raw(high), Shift));
#else
    return (low >> Shift) ^ (high << (kWordBits - Shift));
#endif
  }

  static Vector multiply_even(Vector a, Vector b) {
    return words(_mm_clmulepi64_si128(raw(a), raw(b), 0x00));
  }
  static Vector multiply_odd(Vector a, Vector b) {
    return words(_mm_clmulepi64_si128(raw(a), raw(b), 0x11));
  }
  static Vector zip_even(Vector a, Vector b) { return words(_mm_unpacklo_epi64(raw(a), raw(b))); }
  static Vector zip_odd(Vector a, Vector b) { return words(_mm_unpackhi_epi64(raw(a), raw(b))); }
};

}  // namespace
}  // namespace xtr
