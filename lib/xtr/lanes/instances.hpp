#pragma once

#include "xtr/lanes/chain.hpp"
#include "xtr/lanes/ladder.hpp"
#include "xtr/lanes/products.hpp"

namespace xtr::trace {

template <LaneField F>
void rescale(const LaneModulus& modulus, Word* x, const Word* factor) {
  const F f(modulus);
  F::store(x, f.natural(f.multiply(F::factor(F::load(x)), F::tidy(F::broadcast(factor)))));
}

template <LaneField F, class Products = LaneProducts<F>>
LaneKernels lane_kernels_on() {
  return {rescale<F>,
          LaneLadder<F>::climb,
          LaneChain<F>::follow_var,
          Products::spread_step,
          Products::add,
          Products::subtract,
          Products::multiply,
          Products::twice,
          Products::cross,
          Products::step,
          batch::LaneScans::on<typename F::Lanes>()};
}

}  // namespace xtr::trace
