// WideField on packs in memory, so that portable tests can drive any WideLanes.
#pragma once

#include "arith/lanes/wide_field.hpp"

namespace xtr::test {

using LanePack = std::array<Word, kMaxPackWords>;

struct LaneResults {
  LanePack product;       // ab/R, by multiply()
  LanePack product_by;    // ab/R, by multiply_by()
  LanePack products_sum;  // (aa + 2ab)/R, with one reduction
  LanePack settled;       // c
};

// a and b are in [0, R), and c is in (-9.9 C, 5.9 C). None need be carried.
using LaneOperations = LaneResults (*)(const LaneModulus& modulus, const Word* a, const Word* b,
                                       const Word* c);

template <LaneField F>
LaneResults operate(const LaneModulus& modulus, const Word* a, const Word* b, const Word* c) {
  const F f(modulus);
  const auto x = F::factor(F::load(a));
  LaneResults results{};
  F::store(results.product.data(), f.multiply(x, F::factor(F::load(b))));
  F::store(results.product_by.data(),
           f.multiply_by(x, [&](std::size_t i) { return F::limb(b, i); }));
  typename F::Columns wide;
  F::product(wide, x, F::load(b));
  F::store(results.products_sum.data(), f.reduce_sum(x, x, wide, wide));
  F::store(results.settled.data(), f.settle(F::load(c)));
  return results;
}

template <WideLanes L>
LaneOperations lane_operations(std::size_t limbs) {
  return with_size(WideModulus::Sizes(), limbs,
                   []<std::size_t N>() { return &operate<WideField<L, N>>; });
}

// It exists on x86-64 alone.
LaneOperations ifma_lane_operations(std::size_t limbs);

}  // namespace xtr::test
