// Exponents below 2^bits as digits in base 2^width, in constant time, and the shape of the
// fixed-base table that goes with them: row i holds powers of g^(2^(width i)).
#pragma once

#include "arith/mask.hpp"

namespace xtr::batch {

class TableShape {
 public:
  std::size_t width() const { return width_; }
  std::size_t rows() const { return rows_; }
  std::size_t row_size() const { return row_size_; }
  std::size_t table_size() const { return rows_ * row_size_; }

 protected:
  TableShape(std::size_t bits, std::size_t width, std::size_t row_size);

 private:
  std::size_t width_;
  std::size_t rows_;
  std::size_t row_size_;
};

// Digits in [0, 2^width). Entry d of a row is its d-th power, the identity included.
class Windows : public TableShape {
 public:
  Windows(std::size_t bits, std::size_t width);

  Word digit(WordView exponent, std::size_t row) const;
};

struct SignedDigit {
  Word magnitude;
  Mask negative;  // Either way for 0.
};

// Booth's digits, in [-2^(width-1), 2^(width-1)], for groups where inverses are free. Entry d - 1
// of a row is its d-th power: so for the digit 0, select() at magnitude - 1 reads zeros.
class SignedWindows : public TableShape {
 public:
  SignedWindows(std::size_t bits, std::size_t width);

  SignedDigit digit(WordView exponent, std::size_t row) const;
};

// In any one unit.
struct TableCosts {
  double build;    // To make an entry.
  double product;  // To use an entry.
  double scan;     // To pass over an entry; 0 where the index is public.

  double of(const TableShape& shape, std::size_t count) const {
    const auto rows = static_cast<double>(shape.rows());
    const auto entries = static_cast<double>(shape.table_size());
    return entries * build + static_cast<double>(count) * (rows * product + entries * scan);
  }
};

// The Windows or SignedWindows that serve `count` exponents at least cost, among those with at
// most `max_entries` entries; of width 1 if there are none.
template <class Shape>
Shape cheapest_windows(std::size_t bits, std::size_t count, const TableCosts& costs,
                       std::size_t max_entries) {
  Shape best(bits, 1);
  for (std::size_t width = 2; Shape(bits, width).table_size() <= max_entries; ++width) {
    const Shape shape(bits, width);
    if (costs.of(shape, count) < costs.of(best, count)) best = shape;
  }
  return best;
}

}  // namespace xtr::batch
