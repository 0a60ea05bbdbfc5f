// What runs a batch: a field of traces, on one item or on several at once, with a way to keep and
// to use the entries of a table.
#pragma once

#include "arith/lanes.hpp"
#include "batch/scan.hpp"
#include "xtr/field.hpp"
#include "xtr/lift/field.hpp"

namespace xtr::trace::lift {

enum class Indices { secret, known };

// A signed digit for each lane. Its entry is at its magnitude less one, which for 0 is past the
// end.
struct Digits {
  LaneWords index;
  LaneWords negative;  // 0 or 1.
};

// Measured times, from which windows and groups get their sizes.
struct Costs {
  double build;       // In steps: to make an entry in every lane.
  double entry_scan;  // In steps: to pass over an entry.
  double cell_scan;   // In products in GF(P^6): to pass over a cell, reading and then writing.
};

// An entry is the Multiplier of some b with b' = -b. It stands for (1 + b)/(1 - b).
template <class E, class Trace = typename E::Field::Element>
concept Engine = Arithmetic<typename E::Field> &&
    requires(const E& e, Vector<Trace>& x, std::span<Vector<Trace>> cells, WordView indices,
             std::span<typename E::Slot> row, const Multiplier<Trace>& entry, std::size_t n) {
  { E::kWidth } -> std::convertible_to<std::size_t>;  // Its lanes.
  { e.field() } -> std::same_as<const typename E::Field&>;
  // The bytes of the first lanes, as many as there is room for.
  e.encode(std::span<Bytes>(), x[0]);
  // As batch::ObliviousMultiplication has them.
  e.select(x, cells, indices);
  e.replace(cells, x, indices);

  // A row of n entries takes this many slots, which start as zeros.
  { e.row_slots(n) } -> std::same_as<std::size_t>;
  e.store(row, n, entry, n);  // (row, index, entry, the lane that it comes from)
  // x becomes x (1 + b), or x (1 - b) for a negative digit.
  e.step(x, row, Digits{}, Indices::secret);
  { e.costs() } -> std::same_as<Costs>;
};

// Entries as they come, for any field. A model with a cheaper form specialises this.
template <TraceField F>
struct Entries {
  using Trace = typename F::Element;
  using Entry = Multiplier<Trace>;

  static Entry pack(const Multiplier<Trace>& entry) { return entry; }

  static void step(const F& f, Vector<Trace>& x, const Entry& entry, Mask negative) {
    const Vector<Trace> change = apply(f, entry, x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] = f.select(negative, f.subtract(x[i], change[i]), f.add(x[i], change[i]));
    }
  }
};

// One item at a time, in a field where an element of zero words is 0.
template <TraceField F>
class SerialEngine {
 public:
  using Field = F;
  using Trace = typename F::Element;
  using Slot = typename Entries<F>::Entry;
  static constexpr std::size_t kWidth = 1;

  SerialEngine(const F& f, const Costs& costs) : f_(f), costs_(costs) {}

  const F& field() const { return f_; }
  void encode(std::span<Bytes> bytes, const Trace& x) const { bytes[0] = f_.encode(x); }

  void select(Vector<Trace>& x, std::span<const Vector<Trace>> cells, WordView indices) const {
    batch::select(x, cells, indices[0]);
  }
  void replace(std::span<Vector<Trace>> cells, const Vector<Trace>& x, WordView indices) const {
    batch::replace(cells, x, indices[0]);
  }

  std::size_t row_slots(std::size_t entries) const { return entries; }
  void store(std::span<Slot> row, std::size_t index, const Multiplier<Trace>& entry,
             std::size_t /*lane*/) const {
    row[index] = Entries<F>::pack(entry);
  }

  void step(Vector<Trace>& x, std::span<const Slot> row, const Digits& digits,
            Indices indices) const {
    const Word index = digits.index[0];
    const Mask negative = Mask::from_bit(digits.negative[0]);
    if (indices == Indices::secret) {
      Slot entry;
      batch::select(entry, row, index);
      Entries<F>::step(f_, x, entry, negative);
    } else if (index < row.size()) {
      Entries<F>::step(f_, x, row[index], negative);
    }
  }

  Costs costs() const { return costs_; }

 private:
  F f_;
  Costs costs_;
};

}  // namespace xtr::trace::lift
