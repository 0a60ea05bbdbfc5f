// Fixed-base tables: with every power g^(d 2^(width i)) at hand, a power takes no squarings.
#pragma once

#include "batch/multiplication.hpp"
#include "batch/windows.hpp"

namespace xtr::batch {

// Fills the table_size() cells of `table`, at one product with a common multiplicand each.
template <class Cells, Multiplication<Cells> M, class Cell>
void build_table(M& m, const Windows& windows, Cells table, const Cell& base) {
  const std::size_t size = windows.row_size();
  m.copy(table[1], base);
  for (std::size_t first = 0; first < windows.table_size(); first += size) {
    m.set_one(table[first]);
    const auto& row_base = table[first + 1];
    const auto times_base = multiplier_by(m, row_base);
    const auto extend = [&](std::size_t to, std::size_t from) {
      m.copy(table[to], table[from]);
      times_base(table[to]);
    };
    for (std::size_t d = 2; d < size; ++d) extend(first + d, first + d - 1);
    if (first + size < windows.table_size()) extend(first + size + 1, first + size - 1);
  }
}

template <class Cells, Multiplication<Cells> M, class Cell>
void build_table(M& m, const SignedWindows& windows, Cells table, const Cell& base) {
  const std::size_t size = windows.row_size();
  m.copy(table[0], base);
  for (std::size_t first = 0; first < windows.table_size(); first += size) {
    if (first > 0) m.multiply(table[first], table[first - 1], table[first - 1]);
    const auto& row_base = table[first];
    const auto times_base = multiplier_by(m, row_base);
    for (std::size_t d = 1; d < size; ++d) {
      m.copy(table[first + d], table[first + d - 1]);
      times_base(table[first + d]);
    }
  }
}

}  // namespace xtr::batch
