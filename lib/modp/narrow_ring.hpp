// The VectorRing on NarrowRegisters, with the terms of arith/lanes/narrow_modulus.hpp.
//
// A residue is n carried limbs, for n a multiple of 8 and R > 64 Wp. It is within 8 Wp of zero, so
// ab/R is within Wp. A plain residue has a factor W^2, whose removal takes it into [0, 2p).
#pragma once

#include "arith/lanes/narrow_modulus.hpp"
#include "modp/vector_arithmetic.hpp"

namespace xtr::modp {

// A column sums up to 3n products, and so long moduli have limbs of 27 bits, not 28.
constexpr std::size_t kMaxLimbsOf28Bits = 168;
static_assert(narrow_column_holds(28, 3 * kMaxLimbsOf28Bits + 2));
static_assert(narrow_column_holds(27, 3 * kMaxVectorLimbs + 2));

struct NarrowConstants {
  std::size_t blocks;  // Of eight limbs.
  NarrowDivisor divisor;
  // For each block, for its even limbs and then its odd ones, for each k below 8: those four limbs
  // of W^(k - 8) mod p, in the even lanes.
  std::vector<NarrowRow> folds;
};

struct NarrowKernels {
  using Multiply = void(const NarrowConstants& constants, Word* out, const Word* a, const Word* b);

  Multiply* multiply_spread;
  void (*square_spread)(const NarrowConstants& constants, Word* out, const Word* x);
  Multiply* multiply_lanes;
  batch::LaneScans scans;
};

LaneLayout narrow_layout(const BigNum& p);
Backend narrow_backend(const BigNum& p, const NarrowKernels& kernels);
NarrowKernels avx2_kernels(const LaneLayout& layout);

}  // namespace xtr::modp
