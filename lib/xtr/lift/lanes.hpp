// The batch methods for m = 1 with an item in each of eight lanes, as portable code sees them.
#pragma once

#include <memory>

#include "arith/lane_modulus.hpp"
#include "core/group_spec.hpp"
#include "xtr/lift/engine.hpp"

namespace xtr::trace::lift {

// Operands are rows of eight words, a row for each limb. An element of GF(p^2) is x1 and then x2,
// in Montgomery's form. Both are carried, and below 1.002 C, for the modulus's ceiling C.
struct LaneKernels {
  using Binary = void (*)(const LaneModulus& modulus, Word* out, const Word* x, const Word* y);
  Binary add;
  Binary subtract;
  Binary multiply;
  // Out of Montgomery's form, to integers in [0, p).
  void (*canonical)(const LaneModulus& modulus, Word* out, const Word* x);

  // Engine::step on the three elements at x. A page has an entry in each lane: the x1 of each of
  // the six elements of its Multiplier. Pages come in pairs.
  void (*step)(const LaneModulus& modulus, Word* x, const Word* pages, std::size_t pairs,
               const Digits& digits);

  // Engine::select and replace, among `count` cells of three elements.
  void (*select)(Word* x, const Word* cells, std::size_t count, const Word* indices);
  void (*replace)(Word* cells, const Word* x, std::size_t count, const Word* indices);
};

// For a prime of this many bits. It exists on x86-64 alone.
LaneKernels ifma_kernels(std::size_t bits);

class Methods;

// The kernels have the limbs that with_lane_limbs_for() gives.
std::unique_ptr<const Methods> lane_methods(const GroupSpec& spec, const LaneKernels& kernels);

}  // namespace xtr::trace::lift
