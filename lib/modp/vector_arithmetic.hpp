// Arithmetic mod p on vectors.
//
// A residue is n carried limbs, with R = 2^(n limb_bits) > 4p. Its value is below 2p, which
// Montgomery's product keeps with no subtraction: (4p^2 + Rp)/R < 2p. A single residue is spread
// over consecutive words, padded with zeros to whole vectors. Eight residues take a vector a limb.
#pragma once

#include "arith/lanes/modulus.hpp"
#include "batch/scan.hpp"
#include "modp/arithmetic.hpp"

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

Backend vector_backend(const BigNum& p, const LaneLayout& layout, std::size_t spread_words,
                       const VectorKernels& kernels, const Costs& single, const Costs& lanes);

// With the limbs of 52 bits that wide_kernels.hpp multiplies. n is a multiple of those that its
// eight-lane product keeps in registers.
constexpr std::size_t kStripLimbs = 10;
// A column sums fewer than 4n + 1 terms below 2^52, so it stays below 2^62.
constexpr std::size_t kMaxLimbs = 160;
// A spread residue has the first of these numbers of vectors that holds it.
using SpreadVectors = std::index_sequence<3, 5, 8, 10, kMaxLimbs / kLanes>;

Backend wide_backend(const BigNum& p, const VectorKernels& kernels);
VectorKernels ifma_kernels();

}  // namespace xtr::modp
