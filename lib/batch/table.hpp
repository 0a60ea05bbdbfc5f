// Fixed-base tables: with every power g^(d 2^(width i)) at hand, a power takes no squarings.
#pragma once

#include "batch/cells.hpp"
#include "batch/windows.hpp"
#include "core/method.hpp"

namespace xtr::batch {

// Single powers have one table and secret indices; double powers have two, and known ones.
enum class Indices { secret, known };

// What decides the width of the windows. Costs are times, in any one unit.
struct TableModel {
  std::size_t bits;  // Of an exponent.
  Signs signs;
  std::size_t lanes;
  std::size_t most_entries;
  double build;  // To make an entry.
  double step;   // To multiply an entry into each lane.
  double scan;   // To pass over an entry.

  // The cheapest for `count` exponents; the narrowest if none has room.
  Windows windows(std::size_t count) const;
  // To make one such table, and use it.
  double cost(std::size_t count) const;
};

// One multiplication by an entry, in each lane.
struct TableStep {
  std::size_t base;  // 0 for g, 1 for y.
  std::size_t row;
  Cells pages;  // The row. Each has page_entries entries.
  const Digits& digits;
  Indices indices;
  WordSpan scratch = {};  // As large as two products.
};

// A family's part, for given bases and windows. A product is a cell, with an item in each lane.
class TableArithmetic {
 public:
  struct Shape {
    Windows windows;
    std::size_t lanes;
    std::size_t product_words;
    std::size_t page_entries;
    std::size_t page_words;
  };

  explicit TableArithmetic(const Shape& shape) : shape_(shape) {}
  virtual ~TableArithmetic() = default;
  const Shape& shape() const { return shape_; }
  const Windows& windows() const { return shape_.windows; }
  std::size_t row_pages() const { return ceil_div(windows().row_size(), shape_.page_entries); }
  // The page that has entry d of a row; it is number d % page_entries there.
  WordSpan page_of(const Cells& table, std::size_t row, std::size_t d) const {
    return table[row * row_pages() + d / shape_.page_entries];
  }

  // An exponent's digit for each row, in constant time.
  virtual void recode(WordView exponent, std::span<Digit> digits) const {
    for (std::size_t row = 0; row < digits.size(); ++row) {
      digits[row] = windows().digit(exponent, row);
    }
  }
  // Writes every entry of a base's table, over zeros.
  virtual void fill(const Cells& table, std::size_t base) const = 0;
  // Makes a cell of zeros the empty product.
  virtual void start(WordSpan /*product*/) const {}
  virtual void step(WordSpan product, const TableStep& by) const = 0;
  // The bytes of as many items as there is room for. The products stay as they are.
  virtual void finish(const Cells& products, std::span<Bytes> powers) const = 0;

 private:
  Shape shape_;
};

Evaluate by_tables(const std::shared_ptr<const TableArithmetic>& arithmetic, Indices indices);

}  // namespace xtr::batch
