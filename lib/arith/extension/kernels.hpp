// What the arithmetic of GF(p^2m) asks of each CPU path.
//
// An element is `limbs` rows of `stride` words. Column k holds the coefficient of X^(k+1) under the
// all-one polynomial, or of X^k under a binomial, and columns past the degree hold 0. A coefficient
// x is kept as xR mod p, in [0, p) and fully carried. R is 1 if p is reduced by folding, and else
// 2^(limbs limb_bits), as for Montgomery.
#pragma once

#include "arith/word.hpp"

namespace xtr::extension {

constexpr std::size_t kMaxDegree = 28;
constexpr std::size_t kMaxLimbs = 19;
constexpr std::size_t kMaxWords = 120;  // Of an element.

// For p = 2^n - c: a number's bits past 2^n are multiplied by c and added to the rest.
struct Folding {
  std::int64_t c = 0;
  std::int64_t weight = 0;   // 2^(limbs limb_bits - n) c
  std::size_t top_bits = 0;  // Of the top limb, below 2^n.
  Word top_mask = 0;
  std::size_t rounds = 0;  // 0 for Montgomery's reduction.
};

struct Shape {
  std::size_t degree;
  bool all_one;
  std::size_t limbs;
  std::size_t limb_bits;
  std::size_t stride;
  Word p[kMaxLimbs];
  Word negated_inverse;
  const Word* w;  // For a binomial X^degree - w, an element with w in every column.

  // The portable kernels alone read these.
  Word small_w;  // w, if a product has room to be multiplied by it, and else 0.
  Folding folding;
  bool karatsuba;

  // The vector kernels alone read these rows of `stride` column numbers. Row j < degree multiplies
  // by the power of X in column j, with the top bit set where that brings in a factor w. Row
  // `degree` conjugates, with the top bit set where that negates.
  const Word* moves;
};

// All are constant time, and `out` may be any of the operands. x' is x^(p^m).
struct Kernels {
  using Unary = void(const Shape&, Word* out, const Word* x);
  using Binary = void(const Shape&, Word* out, const Word* x, const Word* y);

  Binary* add;
  Binary* subtract;
  Unary* conjugate;
  Binary* multiply_columns;  // Each coefficient by its like.
  Binary* multiply;
  Unary* twice;  // x^2 - 2x'
  // xz - yz' + w
  void (*cross)(const Shape&, Word* out, const Word* x, const Word* y, const Word* z,
                const Word* w);
  // `mask` is all ones for x, or all zeros for y.
  void (*select)(const Shape&, Word* out, Word mask, const Word* x, const Word* y);
};

// The portable kernels have limbs of at most 56 bits, and R or 2^(limbs limb_bits) above 2^11 p.
constexpr std::size_t kPortableLimbBits = 56;
constexpr std::size_t kPortableSpareBits = 11;
constexpr Word kMaxSmallW = 15;
constexpr std::size_t kPortableLimbCounts[] = {1, 2, 3, 4, 6, 10, kMaxLimbs};
const Kernels& portable_kernels(std::size_t limbs, std::size_t degree);

// The vector kernels have limbs of 52 bits, R above 2^7 p, and a stride of whole vectors.
constexpr std::size_t kVectorSpareBits = 7;
constexpr std::size_t kMaxVectorLimbs = 3;
using VectorKernels = const Kernels&(std::size_t limbs, std::size_t vectors);
const Kernels& ifma_vectors(std::size_t limbs, std::size_t vectors);

}  // namespace xtr::extension
