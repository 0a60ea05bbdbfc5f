// LaneField on blocks in memory, so that portable tests can drive any LaneType.
#pragma once

#include "arith/lane_field.hpp"

namespace xtr::test {

struct LaneResults {
  LaneBlock product;       // ab/R, by multiply()
  LaneBlock product_by;    // ab/R, by multiply_by()
  LaneBlock products_sum;  // (ab + aa)/R, with one reduction
  LaneBlock settled;       // c
};

// a and b are in [0, R), and c is within 256 C of zero. None need be carried.
using LaneOperations = LaneResults (*)(const LaneModulus& modulus, const LaneBlock& a,
                                       const LaneBlock& b, const LaneBlock& c);

template <LaneType L, std::size_t N>
LaneResults operate(const LaneModulus& modulus, const LaneBlock& a, const LaneBlock& b,
                    const LaneBlock& c) {
  const LaneField<L, N> f(modulus);
  const auto x = f.carry(f.load(a));
  const auto y = f.carry_factor(f.load(b));
  LaneResults results{};
  f.store(results.product, f.multiply(x, y));
  f.store(results.product_by,
          f.multiply_by(x, [&](std::size_t i) { return L::load(b.rows[i].data()); }));
  typename LaneField<L, N>::Columns sum{};
  for (const auto* factor : {&x, &y}) f.add_product(sum, x, *factor);
  f.store(results.products_sum, f.reduce(sum));
  f.store(results.settled, f.settle(f.load(c)));
  return results;
}

template <LaneType L>
LaneOperations lane_operations(std::size_t bits) {
  return with_lane_limbs_for(bits, []<std::size_t N>() { return &operate<L, N>; });
}

// It exists on x86-64 alone.
LaneOperations ifma_lane_operations(std::size_t bits);

}  // namespace xtr::test
