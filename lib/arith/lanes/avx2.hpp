// The NarrowRegisters of AVX2. Only *_avx2.cpp files may include this.
#pragma once

#include <immintrin.h>

#include "arith/lanes/narrow_registers.hpp"
#include "arith/mask.hpp"

namespace xtr {

struct Avx2Lanes {
  using L = Avx2Lanes;
  using Vector = L;
  static constexpr std::size_t kWidth = kLanes;
  static constexpr std::size_t kPickWidth = kLanes;

  __m256i v;

  static L broadcast(Word word) { return {_mm256_set1_epi32(static_cast<NarrowLimb>(word))}; }
  static L load(const Word* from) {
    return {_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(from))};
  }
  static L of(const Word* words) {
    const auto at = [&](std::size_t i) XTR_INLINE { return static_cast<NarrowLimb>(words[i]); };
    return {_mm256_setr_epi32(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))};
  }
  static L widen(const std::uint8_t* bytes) {
    return {_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes))};
  }
  static void store(Word* to, L a) { _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(to), a.v); }
  static L is_zero(L a) { return {opaque_vector(_mm256_cmpeq_epi32(a.v, __m256i{}))}; }
  static L pick(const Word* page, L index) { return permute(index, load(page)); }

  friend L operator+(L a, L b) { return {_mm256_add_epi32(a.v, b.v)}; }
  friend L operator-(L a, L b) { return {_mm256_sub_epi32(a.v, b.v)}; }
  friend L operator&(L a, L b) { return {_mm256_and_si256(a.v, b.v)}; }
  friend L operator^(L a, L b) { return {_mm256_xor_si256(a.v, b.v)}; }
  friend L shift_right_signed(L a, unsigned count) {
    return {_mm256_srai_epi32(a.v, static_cast<int>(count))};
  }
  friend L shift_left(L a, L counts) { return {_mm256_sllv_epi32(a.v, counts.v)}; }

  friend L select(LaneMask mask, L if_set, L if_clear) {
    const __m256i bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    const __m256i set = _mm256_cmpeq_epi32(broadcast(mask).v & bits, bits);
    return {(set & if_set.v) | (~set & if_clear.v)};
  }
  friend L permute(L indices, L source) {
    return {_mm256_permutevar8x32_epi32(source.v, indices.v)};
  }
  friend L permute(L indices, L low, L high) {
    // The blend reads the top bit of each lane.
    return {_mm256_castps_si256(_mm256_blendv_ps(
        _mm256_castsi256_ps(permute(indices, low).v), _mm256_castsi256_ps(permute(indices, high).v),
        _mm256_castsi256_ps(_mm256_slli_epi32(indices.v, 28))))};
  }
  friend L swap_pairs(L a) { return {_mm256_shuffle_epi32(a.v, _MM_SHUFFLE(2, 3, 0, 1))}; }
};

struct Avx2Registers {
  using Lanes = Avx2Lanes;

  struct Sum {
    __m256i v;

    static Sum broadcast(Word word) { return {_mm256_set1_epi64x(static_cast<long long>(word))}; }
    friend Sum operator+(Sum a, Sum b) { return {_mm256_add_epi64(a.v, b.v)}; }
    friend Sum shift_right(Sum a, unsigned count) {
      return {_mm256_srli_epi64(a.v, static_cast<int>(count))};
    }
    friend Sum turned(Sum a) { return {_mm256_permute4x64_epi64(a.v, _MM_SHUFFLE(1, 0, 2, 1))}; }
  };

  // The multiplier reads the even lanes, and the odd ones may hold anything.
  struct Factor {
    __m256i v;

    friend Factor operator-(Factor a, Factor b) { return {_mm256_sub_epi32(a.v, b.v)}; }
    friend Sum operator*(Factor a, Factor b) { return {_mm256_mul_epi32(a.v, b.v)}; }
    friend Sum add_product(Sum sum, Factor a, Factor b) {
      // Compilers would regroup a column's terms, and spill them.
      return {opaque_vector((Sum{opaque_vector(sum.v)} + a * b).v)};
    }
  };

  static Factor even(Lanes x) { return {x.v}; }
  static Factor odd(Lanes x) { return {swap_pairs(x).v}; }
  static Factor uniform(const NarrowRow& row) { return even(Lanes::load(row.words())); }

  template <unsigned kBits>
  static Factor centred_digit(Sum s) {
    return even((Lanes{s.v} & Lanes::broadcast((1 << kBits) - 1)) -
                Lanes::broadcast(1 << (kBits - 1)));
  }
  static Lanes join(Sum even, Sum odd) {
    return {_mm256_blend_epi32(even.v, swap_pairs(Lanes{odd.v}).v, 0xaa)};
  }

  // What follows is for one integer spread over the lanes, and is beyond the concept.

  // join(), of the 32 bits from kFirst up.
  template <int kFirst>
  static Lanes join_from(Sum even, Sum odd) {
    return {_mm256_blend_epi32(_mm256_srli_epi64(even.v, kFirst),
                               _mm256_slli_epi64(odd.v, 32 - kFirst), 0xaa)};
  }
  // The last kCount lanes of `below`, and then the first of x.
  template <int kCount = 1>
  static Lanes slide(Lanes below, Lanes x) {
    const __m256i middle = _mm256_permute2x128_si256(below.v, x.v, 0x21);
    if constexpr (kCount % 4 == 0) {
      return {kCount == 0 ? x.v : middle};
    } else if constexpr (kCount < 4) {
      return {_mm256_alignr_epi8(x.v, middle, 16 - 4 * kCount)};
    } else {
      return {_mm256_alignr_epi8(middle, below.v, 32 - 4 * kCount)};
    }
  }
};

static_assert(NarrowRegisters<Avx2Registers>);

}  // namespace xtr
