// The ladder and the chains for m = 1 on eight lanes, as portable code sees them.
#pragma once

#include <optional>

#include "arith/cpu.hpp"
#include "arith/lane_modulus.hpp"
#include "xtr/steps.hpp"

namespace xtr::trace {

// A kernel's block holds four elements of GF(p^2), each in two lanes. They go in as integers in
// [0, p), and come out multiplied by `scale`, as integers in [0, 2p).
struct LaneConstants {
  LaneModulus modulus;
  LaneLimbs scale;
};

struct LaneKernels {
  // climb(), from (c_(u+1), c_(u-1), c_u, c) to the first three of the same for the new u.
  void (*climb)(const LaneConstants& constants, LaneBlock& block, WordView n, std::size_t bits);
  // follow_var(), from one state to the next.
  void (*follow_var)(const LaneConstants& constants, LaneBlock& block, std::span<const Step> steps);
};

// For a prime of this many bits. It exists on x86-64 alone.
LaneKernels ifma_kernels(std::size_t bits);
// Those, if the paths allow them.
std::optional<LaneKernels> lane_kernels_for(const BigNum& p, CpuPaths paths);

}  // namespace xtr::trace
