// The 512-bit registers, for the lane types of carryless_vector.hpp. Only *_vpclmul.cpp may include
// this.
#pragma once

#include <immintrin.h>

#include "arith/mask.hpp"

namespace xtr {
namespace {

struct Zmm {
  using Vector [[gnu::vector_size(64)]] = Word;
  static constexpr std::size_t kWidth = 8;
  static constexpr std::size_t kPickWidth = 16;

  static __m512i raw(Vector v) { return reinterpret_cast<__m512i>(v); }
  static Vector words(__m512i v) { return reinterpret_cast<Vector>(v); }

  static Vector broadcast(Word word) { return Vector{} + word; }
  static Vector load(const Word* from) { return words(_mm512_loadu_si512(from)); }
  static void store(Word* to, Vector v) { _mm512_storeu_si512(to, raw(v)); }
  static Vector is_zero(Vector v) {
    return opaque_vector(words(_mm512_movm_epi64(_mm512_testn_epi64_mask(raw(v), raw(v)))));
  }

  // Word j of the result is word index[j] mod 16 of `low` followed by `high`.
  static Vector permute(Vector low, Vector high, Vector index) {
    return words(_mm512_permutex2var_epi64(raw(low), raw(index), raw(high)));
  }
  static Vector pick(const Word* row, Vector index) {
    return permute(load(row), load(row + kWidth), index);
  }

  template <std::size_t Shift>
  static Vector funnel(Vector high, Vector low) {
    return words(_mm512_shrdi_epi64(raw(low), raw(high), Shift));
  }

  static Vector multiply_even(Vector a, Vector b) {
    return words(_mm512_clmulepi64_epi128(raw(a), raw(b), 0x00));
  }
  static Vector multiply_odd(Vector a, Vector b) {
    return words(_mm512_clmulepi64_epi128(raw(a), raw(b), 0x11));
  }
  // The forms without a mask draw a false warning from GCC 12.
  static Vector zip_even(Vector a, Vector b) {
    return words(_mm512_maskz_unpacklo_epi64(0xff, raw(a), raw(b)));
  }
  static Vector zip_odd(Vector a, Vector b) {
    return words(_mm512_maskz_unpackhi_epi64(0xff, raw(a), raw(b)));
  }
};

}  // namespace
}  // namespace xtr
