// GF(p^2m) over arrays of words: the constants of one field, and the kernels that suit it.
#pragma once

#include "arith/bignum.hpp"
#include "arith/extension/kernels.hpp"
#include "arith/lanes/wide_lanes.hpp"

namespace xtr::extension {

// How to multiply and how to reduce. Results do not depend on it.
struct Technique {
  VectorKernels* vector = nullptr;  // If so, schoolbook and Montgomery's reduction.
  bool karatsuba = false;
  bool folding = false;  // Only where is_pseudo_mersenne().
};

// Whether p is 2^n +- c, for c below 2^(n/2) and 2^24.
bool is_pseudo_mersenne(const BigNum& p);
bool fits_vectors(const BigNum& p);

// The quickest without vectors.
Technique portable_technique(const BigNum& p);

// All that touches an element is constant time.
class Arithmetic {
 public:
  // p is odd, and 2m times its bits are at most 4096. `binomial` is w, in (0, p), for X^2m - w, or
  // 0 for the all-one polynomial.
  Arithmetic(const BigNum& p, std::size_t m, const BigNum& binomial, Technique technique);
  Arithmetic(const Arithmetic&) = delete;
  Arithmetic& operator=(const Arithmetic&) = delete;

  const Shape& shape() const { return shape_; }
  const Kernels& kernels() const { return *kernels_; }
  std::size_t words() const { return shape_.limbs * shape_.stride; }

  // The coefficients in turn, big-endian, each below p. These two count nothing.
  void decode(Word* out, ByteView encoding) const;
  Bytes encode(const Word* x) const;
  Bytes integer_bytes(Word value) const;

  // In place, and 0 for 0.
  void invert(Word* x) const;

 private:
  Words in_every_column(const BigNum& value) const;
  void put(Word* x, std::size_t column, const Word* limbs) const;
  void scale_uncounted(Word* x, const Words& factor) const;
  void plan_moves();

  BigNum p_;
  Shape shape_{};
  const Kernels* kernels_;
  Words r_squared_;
  Words plain_one_;
  Words w_;
  alignas(64) Word moves_[(kMaxDegree + 1) * ceil_div(kMaxDegree + 1, kLanes) * kLanes];
};

}  // namespace xtr::extension
