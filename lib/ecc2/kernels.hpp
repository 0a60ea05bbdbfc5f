// The inner loops, which are compiled for each modulus and each CPU path. They take plain arrays
// and allocate nothing; all else in this layer is compiled once.
#pragma once

#include "arith/binary_field.hpp"
#include "arith/cpu.hpp"
#include "batch/windows.hpp"

namespace xtr::ecc2 {

// x/z of kP and of (k + 1)P, where z = 0 is the identity.
struct LadderPair {
  Poly x0;
  Poly z0;
  Poly x1;
  Poly z1;
};

// A row of a table of affine points. A page has the words of x, and then those of l.
struct RowView {
  const Word* pages;
  std::size_t count;
  bool is_first;
  bool may_double;  // Whether an entry can equal the sum so far.
  bool a;
};

// Measured times, in multiplications of one element.
struct Costs {
  double ladder;       // For each bit.
  double interleaved;  // Likewise.
  double two_ladders;
  double build;  // For an entry of a table: a full addition, and its share of the normalisation.
  double step;   // For each lane, to add one.
  double scan;   // For each lane, to pass over one.
};

struct Kernels {
  BinaryKernels field;
  std::size_t lanes;
  std::size_t pick_width;
  // Adds a signed entry to a point in each lane. `sum` has a vector for each word of x, l and z.
  void (*add_entry)(Word* sum, const RowView& row, const batch::Digits& digits);
  // The ladder for the point with this x, and the low `bits` bits of k. c^4 = b.
  LadderPair (*ladder)(const Poly& x, const Poly& c, const Word* k, std::size_t bits);

  Costs costs;
};

struct NamedKernels {
  Kernels each[7];
};
extern const NamedKernels kPortableKernels;
extern const NamedKernels kPclmulKernels;
extern const NamedKernels kVpclmulKernels;
extern const NamedKernels kPmullKernels;

struct Backend {
  const Kernels* kernels;
  CpuPath path = CpuPath::portable;
};

// The modulus is that of a named curve.
Backend choose_backend(std::span<const std::size_t> modulus, CpuPaths paths);

}  // namespace xtr::ecc2
