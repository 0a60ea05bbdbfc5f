// The chains for m = 1 on eight lanes: a multiplication of vectors for each round of a step.
//
// Bounds, in units of the modulus's ceiling C, with p <= C < R/16. Every lane is below 1.07, and
// the constant 1 is below 1. The right factors have a bias of 5, so they are below 7.2; a product
// is below 1.5, and a new lane is in (-3, 4.1) until it is settled.
#pragma once

#include "arith/checked.hpp"
#include "xtr/lanes/kernels.hpp"
#include "xtr/lanes/rounds.hpp"

namespace xtr::trace {

template <LaneField F>
class LaneChain {
 public:
  static void follow_var(const LaneModulus& modulus, Word* pack, std::span<const Step> steps) {
    const LaneChain chain(modulus);
    std::array<Pack, 2> slots = {F::tidy(F::load(pack))};  // The state, and a step's results.
    for (const Step step : steps) {
      for (const Round& round : kRounds[static_cast<std::size_t>(step)]) {
        slots[round.is_last ? 0 : 1] = chain.play(round, slots);
        XTR_CHECK(F::is_below(slots[round.is_last ? 0 : 1], modulus.ceiling.data(), 107, 100));
        if (round.is_last) break;
      }
    }
    F::store(pack, slots[0]);
  }

 private:
  using L = typename F::Lanes;
  using Pack = typename F::Pack;

  explicit LaneChain(const LaneModulus& modulus) : f_(modulus) {
    for (std::size_t i = 0; i < F::kLimbs; ++i) {
      bias_[i] = f_.bias(5, i);
      two_[i] = L::broadcast(2 * modulus.one[i]);
      minus_three_[i] = L::broadcast(0 - 3 * modulus.one[i]);
    }
  }

  [[gnu::always_inline]] Pack play(const Round& round, const std::array<Pack, 2>& slots) const {
    const auto indices = [](const Route& route) XTR_INLINE { return L::widen(route.from.data()); };
    const auto old = [&](L lanes, std::size_t i)
                         XTR_INLINE { return permute(lanes, slots[0][i], slots[1][i]); };

    const L left_lanes = indices(round.left);
    const L plus = indices(round.plus);
    const L minus = indices(round.minus);
    const L other = indices(round.other);
    const Pack left = F::build([&](std::size_t i) XTR_INLINE { return old(left_lanes, i); });
    const Pack products = f_.multiply_by(left, [&](std::size_t i) XTR_INLINE {
      const L sum =
          select(round.less_two, bias_[i] - two_[i], bias_[i]) + old(plus, i) - old(minus, i);
      return select(round.adds_other, sum + old(other, i), sum - old(other, i));
    });

    const L kept = indices(round.kept);
    const L first = indices(round.first_product);
    const L second = indices(round.second_product);
    return f_.settle(F::build([&](std::size_t i) XTR_INLINE {
      return select(round.kept.used, old(kept, i), select(round.less_three, minus_three_[i], L{})) +
             select(round.first_product.used, permute(first, products[i]), L{}) +
             select(round.second_product.used, permute(second, products[i]), L{});
    }));
  }

  F f_;
  Pack bias_;
  Pack two_;
  Pack minus_three_;
};

}  // namespace xtr::trace
