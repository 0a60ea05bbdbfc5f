// Arithmetic mod p on vectors of eight 52-bit limbs, as AVX-512 IFMA multiplies them.
//
// A residue is n limbs, each below 2^52, with R = 2^(52 n) > 4p. Its value is below 2p, which
// Montgomery's product keeps with no subtraction: (4p^2 + Rp)/R < 2p. A single residue is spread
// over consecutive words, padded with zeros to whole vectors. Eight residues take a vector a limb.
#pragma once

#include "arith/lanes.hpp"
#include "modp/arithmetic.hpp"

namespace xtr::modp {

// n is a multiple of the limbs that the eight-lane product keeps in registers.
constexpr std::size_t kStripLimbs = 10;
// A column sums fewer than 4n + 1 terms below 2^52, so it stays below 2^62.
constexpr std::size_t kMaxLimbs = 160;

// A spread residue has the first of these numbers of vectors that holds it.
constexpr std::size_t kSpreadVectors[] = {3, 5, 8, 10, 20};

struct VectorModulus {
  const Word* p;  // Spread.
  std::size_t limbs;
  std::size_t spread_vectors;
  Word negated_inverse;  // -1/p mod 2^52
};

// vector_kernels.hpp has them, for any lane type. A table is `count` cells of `vectors` vectors.
struct VectorKernels {
  using Multiply = void(const VectorModulus& modulus, Word* out, const Word* a, const Word* b);
  using Scan = void(Word* to, const Word* from, std::size_t vectors, std::size_t count,
                    const Word* indices);

  Multiply* multiply_spread;
  Multiply* multiply_lanes;
  Scan* select;
  Scan* replace;
  Scan* look_up;
};

VectorKernels ifma_kernels();

Engine make_vector_engine(const BigNum& p, const VectorKernels& kernels);

}  // namespace xtr::modp
