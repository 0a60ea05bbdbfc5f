// The 128-bit registers of aarch64, for the lane types of carryless_vector.hpp. Only *_pmull.cpp
// files include this.
#pragma once

#include <arm_neon.h>

#include "arith/mask.hpp"

namespace xtr {
namespace {

struct Pmull {
  using Vector = uint64x2_t;
  static constexpr std::size_t kWidth = 2;
  static constexpr std::size_t kPickWidth = 1;

  static Vector broadcast(Word word) { return vdupq_n_u64(word); }
  static Vector load(const Word* from) { return vld1q_u64(from); }
  static Vector load_first(const Word* from) { return Vector{*from, 0}; }
  static Vector pick(const Word* row, Vector /*index*/) { return vld1q_dup_u64(row); }
  static void store(Word* to, Vector v) { vst1q_u64(to, v); }
  static void store_firsts(Word* to, Vector a, Vector b) { store(to, zip_even(a, b)); }
  static Vector is_zero(Vector v) { return opaque_vector(vceqzq_u64(v)); }

  template <std::size_t Shift>
  static Vector funnel(Vector high, Vector low) {
    return vsliq_n_u64(low >> Shift, high, kWordBits - Shift);
  }

  // The intrinsic takes scalars, and so invites the compiler to move words out of their vectors.
  static Vector multiply_even(Vector a, Vector b) {
    Vector product;
    asm("pmull %0.1q, %1.1d, %2.1d" : "=w"(product) : "w"(a), "w"(b));
    return product;
  }
  static Vector multiply_odd(Vector a, Vector b) {
    return vreinterpretq_u64_p128(
        vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b)));
  }
  static Vector zip_even(Vector a, Vector b) { return vzip1q_u64(a, b); }
  static Vector zip_odd(Vector a, Vector b) { return vzip2q_u64(a, b); }
};

}  // namespace
}  // namespace xtr
