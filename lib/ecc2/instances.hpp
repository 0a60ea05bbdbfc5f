// What each path makes its Kernels from. Beyond what BinaryLanes asks, a lane type has
// what batch::Scan does.
#pragma once

#include "arith/binary_lanes.hpp"
#include "arith/carryless_vector.hpp"
#include "batch/scan.hpp"
#include "ecc2/ladder_steps.hpp"
#include "ecc2/lambda.hpp"

namespace xtr::ecc2 {

template <class Field>
void add_entry(Word* words, const RowView& row, const batch::Digits& digits) {
  using Lanes = typename Field::Lanes;
  using Sum = Lambda<typename Field::Element>;
  const auto select = [](const typename Field::Vector& mask, const Sum& p, const Sum& q) {
    return Sum{Field::select(mask, p.x, q.x), Field::select(mask, p.l, q.l),
               Field::select(mask, p.z, q.z)};
  };
  using Scan = batch::Scan<Lanes>;
  constexpr std::size_t kCoordinate = Field::kWords * Lanes::kWidth;  // In words.
  const auto load = [](const Word* from) {
    return Field::each([&](std::size_t i) { return Lanes::load(from + i * Lanes::kWidth); });
  };
  const auto store = [](Word* to, const typename Field::Element& x) {
    repeat<Field::kWords>([&](std::size_t i)
                              XTR_INLINE { Lanes::store(to + i * Lanes::kWidth, x.words[i]); });
  };
  const Field field;
  alignas(64) Word found[2 * kCoordinate];
  Scan::look_up(found, row.pages, Scan::page_words(2 * Field::kWords), row.count, 2 * Field::kWords,
                Lanes::load(digits.index));
  LambdaAffine<typename Field::Element> entry = {load(found), load(found + kCoordinate)};
  entry.l.words[0] = entry.l.words[0] ^ Lanes::load(digits.negative);
  const Sum sum = {load(words), load(words + kCoordinate), load(words + 2 * kCoordinate)};
  Sum next = {entry.x, entry.l, Field::broadcast(kPolyOne)};
  if (!row.is_first) {
    Sum added = add_unequal(field, sum, entry);
    if (row.may_double) added = select(Field::is_zero(added.x), twice(field, row.a, sum), added);
    next = select(Field::is_zero(sum.z), next, added);
  }
  next = select(Field::is_zero(entry.x), sum, next);
  store(words, next.x);
  store(words + kCoordinate, next.l);
  store(words + 2 * kCoordinate, next.z);
}

// `One` is the lane type for single elements, and `Many` that for batches.
template <class One, class Many, class Modulus>
constexpr Kernels make_kernels(const Costs& costs) {
  using Single = BinaryLanes<One, Modulus>;
  return {Single::kernels(),        Many::kWidth,
          Many::kPickWidth,         add_entry<BinaryLanes<Many, Modulus>>,
          PlainLadder<Single>::run, costs};
}

// For registers of eight words. `Squaring` is for BinaryLanes::kernels.
template <class One, class Squaring, class Registers, class Modulus>
constexpr Kernels make_wide_kernels(const Costs& costs) {
  return {BinaryLanes<One, Modulus>::template kernels<Squaring>(),
          Registers::kWidth,
          Registers::kPickWidth,
          add_entry<BinaryLanes<AllWords<Registers>, Modulus>>,
          WideLadder<BinaryLanes<EvenWords<Registers>, Modulus>>::run,
          costs};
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
