// The WideLanes of AVX-512 IFMA. Only *_ifma.cpp files may include this.
#pragma once

#include <immintrin.h>

#include "arith/lanes/wide_lanes.hpp"
#include "arith/mask.hpp"

namespace xtr {

// Several intrinsics are used in their masked form with every lane on: GCC 12 takes the
// undefined operand of the plain form for an uninitialised variable, and regroups plain sums so
// that a carry waits on every term.
struct IfmaLanes {
  using L = IfmaLanes;
  using Vector = L;
  static constexpr std::size_t kWidth = kLanes;
  static constexpr std::size_t kPickWidth = 2 * kLanes;
  static constexpr LaneMask kAll = 0xff;

  __m512i v;

  static L broadcast(Word word) { return {_mm512_set1_epi64(static_cast<long long>(word))}; }
  static L load(const Word* from) { return {_mm512_loadu_si512(from)}; }
  static L of(const Word* words) { return load(words); }
  static L widen(const std::uint8_t* bytes) {
    return {_mm512_maskz_cvtepu8_epi64(kAll, _mm_loadu_si64(bytes))};
  }
  static void store(Word* to, L a) { _mm512_storeu_si512(to, a.v); }
  static L is_zero(L a) {
    return {opaque_vector(_mm512_movm_epi64(_mm512_testn_epi64_mask(a.v, a.v)))};
  }
  static L pick(const Word* page, L index) {
    return permute(index, load(page), load(page + kLanes));
  }

  friend L operator+(L a, L b) { return {_mm512_maskz_add_epi64(kAll, a.v, b.v)}; }
  friend L operator-(L a, L b) { return {_mm512_maskz_sub_epi64(kAll, a.v, b.v)}; }
  friend L operator*(L a, L b) { return {_mm512_mullo_epi64(a.v, b.v)}; }
  friend L operator&(L a, L b) { return {_mm512_and_epi64(a.v, b.v)}; }
  friend L operator^(L a, L b) { return {_mm512_xor_epi64(a.v, b.v)}; }
  friend L shift_right_signed(L a, unsigned count) {
    return {_mm512_maskz_srai_epi64(kAll, a.v, count)};
  }
  friend L shift_left(L a, L counts) { return {_mm512_maskz_sllv_epi64(kAll, a.v, counts.v)}; }

  friend L add_low_product(L sum, L a, L b) { return {_mm512_madd52lo_epu64(sum.v, a.v, b.v)}; }
  friend L add_high_product(L sum, L a, L b) { return {_mm512_madd52hi_epu64(sum.v, a.v, b.v)}; }

  friend L select(LaneMask mask, L if_set, L if_clear) {
    return {_mm512_mask_mov_epi64(if_clear.v, mask, if_set.v)};
  }
  friend L permute(L indices, L source) {
    return {_mm512_maskz_permutexvar_epi64(kAll, indices.v, source.v)};
  }
  friend L permute(L indices, L low, L high) {
    return {_mm512_permutex2var_epi64(low.v, indices.v, high.v)};
  }
  friend L swap_pairs(L a) { return {_mm512_maskz_shuffle_epi32(0xffff, a.v, _MM_PERM_BADC)}; }
};

static_assert(WideLanes<IfmaLanes>);

}  // namespace xtr
