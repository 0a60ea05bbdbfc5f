// What the eight-lane ladder and chains share.
#pragma once

#include "arith/lane_field.hpp"
#include "xtr/lane_kernels.hpp"

namespace xtr::trace {

// x factor/R, carried. It is below 1.4p for x factor < 6p^2, or 0.4pR.
template <LaneType L, std::size_t N>
[[gnu::noinline]] std::array<L, N> rescale(const LaneField<L, N>& f, const std::array<L, N>& x,
                                           const LaneLimbs& factor) {
  return f.carry(f.multiply(f.carry_factor(x), f.broadcast(factor)));
}

}  // namespace xtr::trace
