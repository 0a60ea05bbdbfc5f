// What each path makes its Kernels from. Beyond what BinaryLanes asks, a lane type has
// pick(row, index): in each lane, row[index mod kPickWidth], read in constant time.
#pragma once

#include "arith/binary_lanes.hpp"
#include "arith/carryless_vector.hpp"
#include "ecc2/ladder_kernels.hpp"

namespace xtr::ecc2 {

// Entry `index` of a row in each lane, by a pass over all of it; zeros if there is no such entry.
template <class Field>
LambdaAffine<typename Field::Element> look_up(const Word* row, std::size_t chunks,
                                              const typename Field::Vector& index) {
  using Lanes = typename Field::Lanes;
  constexpr std::size_t kWidth = Lanes::kPickWidth;
  const auto first_of_chunk = index & Lanes::broadcast(~Word{kWidth - 1});
  LambdaAffine<typename Field::Element> entry = {};
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    const auto here = Lanes::is_zero(first_of_chunk ^ Lanes::broadcast(chunk * kWidth));
    const auto coordinate = [&](std::size_t which) {
      const Word* words = row + (2 * chunk + which) * Field::kWords * kWidth;
      return Field::each(
          [&](std::size_t i) { return Lanes::pick(words + i * kWidth, index) & here; });
    };
    entry = {entry.x + coordinate(0), entry.l + coordinate(1)};
  }
  return entry;
}

template <class Field>
void sum_rows(const TableView& table, const Word* digits, Lambda<Poly>* sums) {
  using Lanes = typename Field::Lanes;
  using Point = Lambda<typename Field::Element>;
  const auto select = [](const typename Field::Vector& mask, const Point& p, const Point& q) {
    return Point{Field::select(mask, p.x, q.x), Field::select(mask, p.l, q.l),
                 Field::select(mask, p.z, q.z)};
  };
  const Field field;
  const std::size_t row_words = table.chunks * 2 * Field::kWords * Lanes::kPickWidth;

  Point sum = {};
  for (std::size_t row = 0; row < table.rows; ++row, digits += 2 * Lanes::kWidth) {
    auto entry = look_up<Field>(table.words + row * row_words, table.chunks, Lanes::load(digits));
    entry.l.words[0] = entry.l.words[0] ^ Lanes::load(digits + Lanes::kWidth);

    Point next = {entry.x, entry.l, Field::broadcast(kPolyOne)};
    if (row > 0) {
      Point added = add_unequal(field, sum, entry);
      if (row >= table.plain_rows) {
        added = select(Field::is_zero(added.x), twice(field, table.a, sum), added);
      }
      next = select(Field::is_zero(sum.z), next, added);
    }
    sum = select(Field::is_zero(entry.x), sum, next);
  }

  for (std::size_t lane = 0; lane < Lanes::kWidth; ++lane) {
    sums[lane] = {Field::lane(sum.x, lane), Field::lane(sum.l, lane), Field::lane(sum.z, lane)};
  }
}

// `One` is the lane type for single elements, and `Many` that for batches.
template <class One, class Many, class Modulus>
constexpr Kernels make_kernels() {
  using Single = BinaryLanes<One, Modulus>;
  return {Single::kernels(), Many::kWidth, Many::kPickWidth, sum_rows<BinaryLanes<Many, Modulus>>,
          PlainLadder<Single>::run};
}

// For registers of eight words. `Squaring` is for BinaryLanes::kernels.
template <class One, class Squaring, class Registers, class Modulus>
constexpr Kernels make_wide_kernels() {
  return {BinaryLanes<One, Modulus>::template kernels<Squaring>(), Registers::kWidth,
          Registers::kPickWidth, sum_rows<BinaryLanes<AllWords<Registers>, Modulus>>,
          WideLadder<BinaryLanes<EvenWords<Registers>, Modulus>>::run};
}

template <class Make>
constexpr NamedKernels for_named_moduli(Make make) {
  return {{
      make(BinaryModulus<155, 62, 0>()),
      make(BinaryModulus<163, 7, 6, 3, 0>()),
      make(BinaryModulus<185, 69, 0>()),
      make(BinaryModulus<233, 74, 0>()),
      make(BinaryModulus<283, 12, 7, 5, 0>()),
      make(BinaryModulus<409, 87, 0>()),
      make(BinaryModulus<571, 10, 5, 2, 0>()),
  }};
}

}  // namespace xtr::ecc2
