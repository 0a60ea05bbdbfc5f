// Exponents in bundles, each cut into disjoint cells (Seo, sections 2.2.3 and 3.1).
#pragma once

#include <vector>

#include "arith/exponents.hpp"

namespace xtr::batch {

// Exponents [first, first + count) of a list, which must outlive this, in the fewest bundles of at
// most `bundle_size`. The sizes differ by at most one, and the larger come first. count > 0.
class Partition {
 public:
  Partition(const Exponents& exponents, std::size_t first, std::size_t count,
            std::size_t bundle_size);

  // Figure 5.1: regroups greedily, so that more bit positions are 0 throughout a bundle.
  void reorder_var();

  std::size_t bits() const { return exponents_->bits(); }
  std::size_t bundles() const { return bundles_; }
  // 0 past the last bundle.
  std::size_t size(std::size_t bundle) const;
  // Where a bundle's i-th exponent is in the list.
  std::size_t member(std::size_t bundle, std::size_t i) const;
  // The position array: the number whose bit i is that of the bundle's i-th exponent at
  // `position`. It names the one cell that has this bit, or none if it is 0. Constant time.
  Word cell(std::size_t bundle, std::size_t position) const;

 private:
  std::size_t start(std::size_t bundle) const;

  const Exponents* exponents_;
  std::vector<std::size_t> order_;
  std::size_t bundles_;
  std::size_t smaller_size_;
  std::size_t larger_bundles_;
};

}  // namespace xtr::batch
