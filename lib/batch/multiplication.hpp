// What the algorithms of this layer ask of a group.
//
// They allocate nothing and hold no element of their own. All that they touch lies in `Cells`,
// a view of the caller's storage with size(), subspan() and [], such as std::span<Element>.
// A cell is one element, or one in each of several lanes; its size may be a run-time value.
#pragma once

#include <concepts>

#include "arith/word.hpp"

namespace xtr::batch {

constexpr std::size_t kMaxLanes = 8;

// Outputs come first, and may be operands too. On a curve, `multiply` adds any two points.
//
// Two more members are used where they exist:
//   by(c)             a callable that multiplies a cell, in place, by the value that c has now.
//                     It lasts until the next by(). Work that products with a common
//                     multiplicand can share is done here.
//   set_plain_one(x)  the integer 1, where set_one gives its Montgomery form. Each result of a
//                     batch gets exactly one such factor, and so comes out of that form for free.
template <class M, class Cells>
concept Multiplication = requires(M& m, Cells cells) {
  m.set_one(cells[0]);
  m.copy(cells[0], cells[1]);
  m.multiply(cells[0], cells[1], cells[2]);
};

// For secret indices, one to a lane. In each lane, select(x, cells, indices) reads cells[index]
// and replace(cells, x, indices) writes it, by a pass over all of them; see scan.hpp.
template <class M, class Cells>
concept ObliviousMultiplication = Multiplication<M, Cells> &&
    requires(M& m, Cells cells, WordView indices) {
  { m.lanes() } -> std::convertible_to<std::size_t>;
  m.select(cells[0], cells, indices);
  m.replace(cells, cells[0], indices);
};

// m.by(c), or else plain products, which refer to c: so multiply c itself last.
template <class M, class Cell>
auto multiplier_by(M& m, const Cell& c) {
  if constexpr (requires { m.by(c); }) {
    return m.by(c);
  } else {
    return [&m, &c](auto&& x) { m.multiply(x, x, c); };
  }
}

}  // namespace xtr::batch
