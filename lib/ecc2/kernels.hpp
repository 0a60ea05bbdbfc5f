// The inner loops, which are compiled for each modulus and each CPU path. They take plain arrays
// and allocate nothing; all else in this layer is compiled once.
#pragma once

#include "arith/binary_field.hpp"
#include "arith/cpu.hpp"
#include "ecc2/lambda.hpp"

namespace xtr::ecc2 {

// x/z of kP and of (k + 1)P, where z = 0 is the identity.
struct LadderPair {
  Poly x0;
  Poly z0;
  Poly x1;
  Poly z1;
};

// Rows of affine points. A row is cut into chunks of Kernels::pick_width entries. A chunk holds
// word 0 of each entry's x, then word 1, and so on, and then l in the same way.
struct TableView {
  const Word* words;
  std::size_t rows;
  std::size_t chunks;      // In a row.
  std::size_t plain_rows;  // In those before this one, no entry can equal the sum so far.
  bool a;
};

struct Kernels {
  BinaryKernels field;
  std::size_t lanes;
  std::size_t pick_width;
  // In each lane, the sum of one signed entry from each row. For a row, `digits` has every lane's
  // index (all ones for no entry), and then every lane's sign bit.
  void (*sum_rows)(const TableView& table, const Word* digits, Lambda<Poly>* sums);
  // The ladder for the point with this x, and the low `bits` bits of k. c^4 = b.
  LadderPair (*ladder)(const Poly& x, const Poly& c, const Word* k, std::size_t bits);

  // Whether the steps of one ladder run across lanes.
  bool is_wide() const { return lanes == 8; }
};

struct NamedKernels {
  Kernels each[7];
};
extern const NamedKernels kPortableKernels;
extern const NamedKernels kPclmulKernels;
extern const NamedKernels kVpclmulKernels;

// The modulus is that of a named curve.
const Kernels& kernels_for(std::span<const std::size_t> modulus, CpuPaths paths);

}  // namespace xtr::ecc2
