#pragma once

#include "arith/bytes.hpp"

namespace xtr::batch {

// Montgomery's shared inversion: n inverses, in place, for one invert(x) and 3(n - 1) of
// multiply(x, y). One zero spoils them all, so mask zeros to one beforehand.
template <class T, class Multiply, class Invert>
void invert_all(WipedVector<T>& values, Multiply multiply, Invert invert) {
  if (values.empty()) return;
  WipedVector<T> products;  // Of the values up to each.
  products.reserve(values.size());
  for (const T& x : values) products.push_back(products.empty() ? x : multiply(products.back(), x));
  T& inverse = products.back() = invert(products.back());
  for (std::size_t i = values.size() - 1; i > 0; --i) {
    products[i - 1] = multiply(products[i - 1], inverse);
    inverse = multiply(inverse, values[i]);
    std::swap(values[i], products[i - 1]);
  }
  std::swap(values[0], inverse);
}

}  // namespace xtr::batch
