// XTR with m = 1 on eight lanes, as portable code sees it.
#pragma once

#include "arith/lanes/modulus.hpp"
#include "xtr/backend.hpp"

namespace xtr::trace {

// Operands are packs, in Montgomery's form. instances.hpp makes these from any LaneField.
struct LaneKernels {
  // In place: x factor/R, as an integer in [0, 2p). It is below 1.4p if x factor < 6p^2.
  void (*rescale)(const LaneModulus& modulus, Word* x, const Word* factor);

  // For one exponent: a pack holds four elements of GF(p^2), each in two lanes.
  // From (c_(u+1), c_(u-1), c_u, c) to the first three of the same for the new u.
  void (*climb)(const LaneModulus& modulus, Word* pack, WordView n, std::size_t bits);
  // From one state of a chain to the next.
  void (*follow_var)(const LaneModulus& modulus, Word* pack, std::span<const Step> steps);
  // TraceField::step, on a settled pack of three elements and the first again. The entry has the
  // x1 of each of the six parts of its matrix.
  void (*spread_step)(const LaneModulus& modulus, Word* x, const Word* entry,
                      const batch::Digits& digits);

  // For eight items: an element is a settled pack of x1, and then one of x2.
  using Binary = void (*)(const LaneModulus& modulus, Word* out, const Word* x, const Word* y);
  Binary add;
  Binary subtract;
  Binary multiply;
  void (*twice)(const LaneModulus& modulus, Word* out, const Word* x);
  void (*cross)(const LaneModulus& modulus, Word* out, const Word* x, const Word* y, const Word* z,
                const Word* w);
  // The entries are turned already, and have a pack for each of those six.
  void (*step)(const LaneModulus& modulus, Word* x, const Word* entries, const Word* negative);
  batch::LaneScans scans;
};

LaneKernels avx2_lane_kernels(std::size_t limbs);
LaneKernels ifma_lane_kernels(std::size_t limbs);
LaneKernels neon_lane_kernels(std::size_t limbs);

// With the costs of the portable path, which a CPU path then replaces by its own.
Backend lane_backend(const GroupSpec& spec, const std::shared_ptr<const LaneModulus>& modulus,
                     const LaneKernels& kernels);

}  // namespace xtr::trace
