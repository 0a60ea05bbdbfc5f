#pragma once

#include "batch/multiplication.hpp"

namespace xtr::batch {

// Montgomery's shared inversion: n inverses, in place, for one m.invert(out, x) and 3(n - 1)
// products. `scratch` has n cells. One zero spoils them all, so mask zeros to one beforehand.
// Of a Multiplication, only copy and multiply are needed.
template <class M, class Cells>
void invert_all(M& m, Cells values, Cells scratch) {
  const std::size_t n = values.size();
  if (n == 0) return;
  m.copy(scratch[0], values[0]);
  for (std::size_t i = 1; i < n; ++i) m.multiply(scratch[i], scratch[i - 1], values[i]);
  auto&& inverse = scratch[n - 1];  // Of the product of values 0 to i.
  m.invert(inverse, inverse);
  for (std::size_t i = n - 1; i > 0; --i) {
    m.multiply(scratch[i - 1], scratch[i - 1], inverse);
    m.multiply(inverse, inverse, values[i]);
    m.copy(values[i], scratch[i - 1]);
  }
  m.copy(values[0], inverse);
}

}  // namespace xtr::batch
