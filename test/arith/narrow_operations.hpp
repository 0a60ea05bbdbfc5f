// NarrowField on packs in memory, so that portable tests can drive any NarrowRegisters.
#pragma once

#include "arith/lanes/narrow_field.hpp"

namespace xtr::test {

using NarrowPack = std::array<Word, kMaxPackWords>;

struct NarrowResults {
  NarrowPack product;  // (3a)(6b)/R
  NarrowPack sum;      // (ab + (2a)(6b) + a(2b))/R, with one reduction
  NarrowPack natural;  // a/R
  NarrowPack settled;  // 5c
};

// The operands are carried, so each operation gets the greatest weights that it allows.
using NarrowOperations = NarrowResults (*)(const NarrowModulus& modulus, const NarrowPack& a,
                                           const NarrowPack& b, const NarrowPack& c);

template <LaneField F>
NarrowResults operate(const NarrowModulus& modulus, const NarrowPack& a, const NarrowPack& b,
                      const NarrowPack& c) {
  const auto times = [](int count, const NarrowPack& x) {
    return F::build([&](std::size_t i) {
      typename F::Lanes sum{};
      for (int k = 0; k < count; ++k) sum = sum + F::limb(x.data(), i);
      return sum;
    });
  };
  const F f(modulus);
  NarrowResults results{};
  F::store(results.product.data(), f.multiply(times(3, a), times(6, b)));
  typename F::Columns s;
  typename F::Columns t;
  F::product(s, times(2, a), times(6, b));
  F::product(t, times(1, a), times(2, b));
  F::store(results.sum.data(), f.reduce_sum(times(1, a), times(1, b), s, t));
  F::store(results.natural.data(),
           f.natural(f.multiply(times(1, a), F::broadcast(LaneLimbs{1}.data()))));
  F::store(results.settled.data(), f.settle(times(5, c)));
  return results;
}

template <NarrowRegisters Registers>
NarrowOperations narrow_operations(std::size_t limbs) {
  return with_size(NarrowModulus::Sizes(), limbs,
                   []<std::size_t N>() { return &operate<NarrowField<Registers, N>>; });
}

NarrowOperations avx2_narrow_operations(std::size_t limbs);
NarrowOperations neon_narrow_operations(std::size_t limbs);

}  // namespace xtr::test
