// The NarrowRegisters of aarch64. Only *_neon.cpp files may include this. Registers are held as
// unsigned, so that sums may wrap round.
#pragma once

#include <arm_neon.h>

#include "arith/lanes/narrow_registers.hpp"
#include "arith/mask.hpp"

namespace xtr {

struct NeonLanes {
  using L = NeonLanes;
  using Vector = L;
  static constexpr std::size_t kWidth = kLanes;
  static constexpr std::size_t kPickWidth = kLanes;

  uint32x4_t low;  // Lanes 0 to 3.
  uint32x4_t high;

  static L broadcast(Word word) {
    const uint32x4_t all = vdupq_n_u32(static_cast<std::uint32_t>(word));
    return {all, all};
  }
  static uint32x4_t load_half(const Word* from) {
    uint32x4_t half;
    std::memcpy(&half, from, sizeof half);
    return half;
  }
  static L load(const Word* from) { return {load_half(from), load_half(from + 2)}; }
  static L of(const Word* words) {
    const L first = load(words);
    const L second = load(words + 4);
    return {vuzp1q_u32(first.low, first.high), vuzp1q_u32(second.low, second.high)};
  }
  static L widen(const std::uint8_t* bytes) {
    const uint16x8_t all = vmovl_u8(vld1_u8(bytes));
    return {vmovl_u16(vget_low_u16(all)), vmovl_high_u16(all)};
  }
  static void store(Word* to, L a) {
    std::memcpy(to, &a.low, sizeof a.low);
    std::memcpy(to + 2, &a.high, sizeof a.high);
  }
  static L is_zero(L a) {
    return {opaque_vector(vceqzq_u32(a.low)), opaque_vector(vceqzq_u32(a.high))};
  }
  static L pick(const Word* page, L index) { return permute(index, load(page)); }

  friend L operator+(L a, L b) { return {a.low + b.low, a.high + b.high}; }
  friend L operator-(L a, L b) { return {a.low - b.low, a.high - b.high}; }
  friend L operator&(L a, L b) { return {a.low & b.low, a.high & b.high}; }
  friend L operator^(L a, L b) { return {a.low ^ b.low, a.high ^ b.high}; }
  friend L shift_right_signed(L a, unsigned count) {
    return {vreinterpretq_u32_s32(signs(a.low) >> count),
            vreinterpretq_u32_s32(signs(a.high) >> count)};
  }
  friend L shift_left(L a, L counts) {
    return {vshlq_u32(a.low, signs(counts.low)), vshlq_u32(a.high, signs(counts.high))};
  }

  friend L select(LaneMask mask, L if_set, L if_clear) {
    const uint32x4_t all = vdupq_n_u32(mask);
    const uint32x4_t bits = {1, 2, 4, 8};
    return {vbslq_u32(vtstq_u32(all, bits), if_set.low, if_clear.low),
            vbslq_u32(vtstq_u32(all, bits << 4), if_set.high, if_clear.high)};
  }
  // TBL looks bytes up in registers, so no index becomes an address.
  friend L permute(L indices, L source) {
    const uint8x16x2_t table = {{bytes(source.low), bytes(source.high)}};
    return {vreinterpretq_u32_u8(vqtbl2q_u8(table, places(indices.low & 7))),
            vreinterpretq_u32_u8(vqtbl2q_u8(table, places(indices.high & 7)))};
  }
  friend L permute(L indices, L first, L second) {
    const uint8x16x4_t table = {
        {bytes(first.low), bytes(first.high), bytes(second.low), bytes(second.high)}};
    return {vreinterpretq_u32_u8(vqtbl4q_u8(table, places(indices.low & 15))),
            vreinterpretq_u32_u8(vqtbl4q_u8(table, places(indices.high & 15)))};
  }
  friend L swap_pairs(L a) { return {vrev64q_u32(a.low), vrev64q_u32(a.high)}; }

  static int32x4_t signs(uint32x4_t a) { return vreinterpretq_s32_u32(a); }
  static uint8x16_t bytes(uint32x4_t a) { return vreinterpretq_u8_u32(a); }
  // Those of the four bytes of each lane that is named.
  static uint8x16_t places(uint32x4_t lanes) { return bytes(lanes * 0x04040404 + 0x03020100); }
};

struct NeonRegisters {
  using Lanes = NeonLanes;

  struct Sum {
    uint64x2_t low;
    uint64x2_t high;

    static Sum broadcast(Word word) { return {vdupq_n_u64(word), vdupq_n_u64(word)}; }
    friend Sum operator+(Sum a, Sum b) { return {a.low + b.low, a.high + b.high}; }
    friend Sum shift_right(Sum a, unsigned count) { return {a.low >> count, a.high >> count}; }
    friend Sum turned(Sum a) { return {vextq_u64(a.low, a.high, 1), a.low}; }
  };

  struct Factor {
    uint32x4_t v;

    int32x4_t all() const { return Lanes::signs(v); }
    int32x2_t low() const { return vget_low_s32(all()); }

    friend Factor operator-(Factor a, Factor b) { return {a.v - b.v}; }
    friend Sum operator*(Factor a, Factor b) {
      return {vreinterpretq_u64_s64(vmull_s32(a.low(), b.low())),
              vreinterpretq_u64_s64(vmull_high_s32(a.all(), b.all()))};
    }
    friend Sum add_product(Sum sum, Factor a, Factor b) {
      return {
          vreinterpretq_u64_s64(vmlal_s32(vreinterpretq_s64_u64(sum.low), a.low(), b.low())),
          vreinterpretq_u64_s64(vmlal_high_s32(vreinterpretq_s64_u64(sum.high), a.all(), b.all()))};
    }
  };

  static Factor even(Lanes x) { return {vuzp1q_u32(x.low, x.high)}; }
  static Factor odd(Lanes x) { return {vuzp2q_u32(x.low, x.high)}; }
  static Factor uniform(const NarrowRow& row) { return {Lanes::load_half(row.words())}; }

  template <unsigned kBits>
  static Factor centred_digit(Sum s) {
    return {(even(halves(s)).v & ((1U << kBits) - 1)) - (1U << (kBits - 1))};
  }
  static Lanes join(Sum even, Sum odd) {
    return {vtrn1q_u32(halves(even).low, halves(odd).low),
            vtrn1q_u32(halves(even).high, halves(odd).high)};
  }

 private:
  static Lanes halves(Sum s) {
    return {vreinterpretq_u32_u64(s.low), vreinterpretq_u32_u64(s.high)};
  }
};

static_assert(NarrowRegisters<NeonRegisters>);

}  // namespace xtr
