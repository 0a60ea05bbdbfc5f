// The VectorRing with limbs of 52 bits.
//
// A residue is n carried limbs, with R > 4p. Its value is below 2p, which Montgomery's product
// keeps with no subtraction: (4p^2 + Rp)/R < 2p.
#pragma once

#include "modp/vector_arithmetic.hpp"

namespace xtr::modp {

struct VectorModulus {
  const Word* p;  // Spread.
  std::size_t limbs;
  std::size_t spread_words;
  Word negated_inverse;  // -1/p mod 2^limb_bits
};

struct VectorKernels {
  using Multiply = void(const VectorModulus& modulus, Word* out, const Word* a, const Word* b);

  Multiply* multiply_spread;
  Multiply* multiply_lanes;
  batch::LaneScans scans;
};

// n is a multiple of the limbs that the eight-lane product keeps in registers.
constexpr std::size_t kStripLimbs = 10;
// A column sums fewer than 4n + 1 terms below 2^52, so it stays below 2^62.
constexpr std::size_t kMaxLimbs = 160;
// A spread residue has the first of these numbers of vectors that holds it.
using SpreadVectors = std::index_sequence<3, 5, 8, 10, kMaxLimbs / kLanes>;

Backend wide_backend(const BigNum& p, const VectorKernels& kernels);
VectorKernels ifma_kernels();

}  // namespace xtr::modp
