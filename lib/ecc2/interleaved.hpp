// aG + bY on one chain of doublings, with each exponent in a non-adjacent form of its own.
#pragma once

#include "ecc2/projective.hpp"

namespace xtr::ecc2 {

class Interleaved {
 public:
  // Y may be the identity. The curve must outlive this.
  Interleaved(const Curve& curve, const Point& g, const Point& y);

  Projective multiply_var(WordView a, WordView b) const;

 private:
  static constexpr std::size_t kWidth = 5;
  static constexpr std::size_t kMultiples = std::size_t{1} << (kWidth - 2);

  const Curve& curve_;
  WipedVector<LambdaAffine<Poly>> multiples_;  // G, 3G, 5G and so on, and then those of Y.
};

}  // namespace xtr::ecc2
