// A fixed base with its multiples d 2^(wi) P at hand, so that kP takes one addition for each signed
// window of k, and no doubling.
#pragma once

#include "arith/exponents.hpp"
#include "batch/windows.hpp"
#include "ecc2/projective.hpp"

namespace xtr::ecc2 {

class Table {
 public:
  // For a public base, which may be the identity, and `count` exponents. The curve must outlive
  // this.
  Table(const Curve& curve, const Point& base, std::size_t count);

  // To make such a table and use it, in multiplications of the field.
  static double cost(const Curve& curve, std::size_t count);

  // Constant time.
  WipedVector<Projective> multiply(const Exponents& exponents) const;

 private:
  const Curve& curve_;
  batch::SignedWindows windows_;
  std::size_t chunks_;
  std::vector<Word> words_;  // As TableView has them.
};

}  // namespace xtr::ecc2
