// Fixed-base tables in the torus T2 over GF(P^3), after Rubin and Silverberg.
//
// A power h of g is x/x' for an x that is fixed up to a factor in GF(P^3). An entry has x = 1 + b
// with b = (h - 1)/(h + 1), so b' = -b; a running product has any x, and is divided out at the end.
// The identity is b = 0, and 1/h is -b. No case is exceptional: only -1 has no b, and q is odd.
#pragma once

#include <numeric>

#include "batch/inversion.hpp"
#include "batch/windows.hpp"
#include "xtr/lift/powers.hpp"

namespace xtr::trace::lift {

// The windows that serve `count` exponents at least cost.
batch::SignedWindows choose_windows(std::size_t bits, std::size_t count, std::size_t lanes,
                                    batch::TableCosts costs, std::size_t entry_bytes);

// The digits in one row of `lanes` exponents from `first` on. Past the last exponent they are 0.
void read_digits(Digits& digits, const batch::SignedWindows& windows, std::size_t row,
                 const Exponents& exponents, std::size_t first, std::size_t lanes);

// Inverts values other than 0, in place.
template <Arithmetic F, class Trace = typename F::Element>
[[gnu::noinline]] void invert_all(const F& f, WipedVector<Trace>& values) {
  struct {
    const F& f;
    static void copy(Trace& to, const Trace& from) { to = from; }
    void multiply(Trace& to, const Trace& x, const Trace& y) const { to = f.multiply(x, y); }
    void invert(Trace& to, const Trace& x) const { to = f.invert(x); }
  } arithmetic{f};
  WipedVector<Trace> scratch(values.size());
  batch::invert_all(arithmetic, std::span(values), std::span(scratch));
}

template <Engine E>
class Table {
 public:
  using Trace = typename E::Field::Element;
  using Element = Vector<Trace>;

  // For a power of the workspace's base, and `count` exponents.
  Table(const Workspace<E>& space, const Element& first, std::size_t bits, std::size_t count,
        Indices indices)
      : space_(space),
        indices_(indices),
        windows_(windows_for(space.engine, bits, count, indices)),
        row_slots_(space.engine.row_slots(windows_.row_size())),
        slots_(windows_.rows() * row_slots_) {
    const auto& f = space.f();
    Element base = first;
    Trace trace = space.lifted.trace(base);
    WipedVector<Element> bases(E::kWidth, base);
    for (std::size_t row = 0; row < windows_.rows(); ++row) {
      for (std::size_t i = 0; row > 0 && i < windows_.width(); ++i) {
        base = space.lifted.square_power(base, trace);
        trace = f.twice(trace);
      }
      const std::size_t lane = row % E::kWidth;
      bases[lane] = base;
      if (lane + 1 == E::kWidth || row + 1 == windows_.rows()) build_rows(row - lane, bases);
    }
  }

  // Multiplies in the powers for the exponents from `first` on, one to a lane. It goes row by row,
  // so that each row is fetched once.
  [[gnu::noinline]] void multiply(std::span<Element> products, const Exponents& exponents,
                                  std::size_t first) const {
    Digits digits;
    for (std::size_t i = 0; i < windows_.rows(); ++i) {
      for (std::size_t cell = 0; cell < products.size(); ++cell) {
        read_digits(digits, windows_, i, exponents, first + cell * E::kWidth, E::kWidth);
        space_.engine.step(products[cell], row(i), digits, indices_);
      }
    }
  }

  void multiply_by_base(std::span<Element> products) const {
    for (Element& x : products) space_.engine.step(x, row(0), Digits{}, Indices::known);
  }

 private:
  static batch::SignedWindows windows_for(const E& engine, std::size_t bits, std::size_t count,
                                          Indices indices) {
    const bool scans = indices == Indices::secret || E::kWidth > 1;
    const batch::TableCosts costs = {
        .build = engine.costs().build, .product = 1, .scan = scans ? engine.costs().entry_scan : 0};
    constexpr std::size_t kSample = 64;
    return choose_windows(bits, count, E::kWidth, costs,
                          engine.row_slots(kSample) * sizeof(typename E::Slot) / kSample);
  }

  std::span<const typename E::Slot> row(std::size_t i) const {
    return std::span(slots_).subspan(i * row_slots_, row_slots_);
  }

  // One row in each lane. A power h with trace c satisfies h^3 = ch^2 - c'h + 1, so the coordinates
  // of its powers follow the recurrence of the traces. The same equation inverts h + 1, and gives
  // b = (2(h - h') - (c - c'))/(2 + c + c').
  [[gnu::noinline]] void build_rows(std::size_t first, std::span<const Element> bases) {
    const auto& f = space_.f();
    const auto& lifted = space_.lifted;
    const std::size_t size = windows_.row_size();
    WipedVector<Element> powers(size + 2);  // From h^-1 on.
    WipedVector<Trace> traces(size + 2);
    LaneWords lanes;
    std::iota(lanes.begin(), lanes.end(), 0);
    space_.engine.select(powers[2], bases, lanes);
    powers[1] = lifted.one();
    powers[0] = lifted.conjugate(powers[2]);
    const Trace& c = traces[2] = lifted.trace(powers[2]);
    traces[1] = f.integer(3);
    traces[0] = f.conjugate(c);
    for (std::size_t d = 3; d < powers.size(); ++d) {
      traces[d] = f.cross(traces[d - 1], traces[d - 2], c, traces[d - 3]);
      for (std::size_t i = 0; i < 3; ++i) {
        powers[d][i] = f.cross(powers[d - 1][i], powers[d - 2][i], c, powers[d - 3][i]);
      }
    }

    const Trace two = f.integer(2);
    WipedVector<Trace> scales(size);
    for (std::size_t d = 0; d < size; ++d) {
      scales[d] = f.add(two, f.add(traces[d + 2], f.conjugate(traces[d + 2])));
    }
    invert_all(f, scales);
    for (std::size_t d = 0; d < size; ++d) {
      Element b = lifted.add(powers[d + 2], powers[d + 2]);
      b[0] = f.subtract(b[0], traces[d + 2]);
      for (Trace& part : b) part = f.multiply(f.subtract(part, f.conjugate(part)), scales[d]);
      const Multiplier<Trace> entry = lifted.multiplier(b);
      for (std::size_t lane = 0; lane < E::kWidth && first + lane < windows_.rows(); ++lane) {
        space_.engine.store(std::span(slots_).subspan((first + lane) * row_slots_, row_slots_), d,
                            entry, lane);
      }
    }
  }

  const Workspace<E>& space_;
  Indices indices_;
  batch::SignedWindows windows_;
  std::size_t row_slots_;
  std::vector<typename E::Slot> slots_;
};

// The running products of up to kBlockSize items.
template <Engine E>
class Block {
 public:
  using Trace = typename E::Field::Element;

  Block(const Workspace<E>& space, std::size_t size)
      : space_(space), products_(ceil_div(size, E::kWidth), space.lifted.one()) {}

  std::span<Vector<Trace>> products() { return products_; }

  // With one inversion for them all.
  [[gnu::noinline]] void take_traces(std::span<Bytes> traces) const {
    WipedVector<Trace> numerators(products_.size());
    WipedVector<Trace> denominators(products_.size());
    for (std::size_t i = 0; i < products_.size(); ++i) {
      const auto fraction = space_.lifted.trace_of_quotient(products_[i]);
      numerators[i] = fraction.numerator;
      denominators[i] = fraction.denominator;
    }
    invert_all(space_.f(), denominators);
    for (std::size_t i = 0; i < products_.size(); ++i) {
      space_.engine.encode(traces.subspan(i * E::kWidth),
                           space_.f().multiply(numerators[i], denominators[i]));
    }
  }

 private:
  const Workspace<E>& space_;
  WipedVector<Vector<Trace>> products_;
};

template <Engine E>
class TablePowers final : public LiftedPowers {
 public:
  TablePowers(const E& engine, ByteView base, std::size_t bits, std::size_t count)
      : space_(engine, base), table_(space_, space_.lifted.base(), bits, count, Indices::secret) {}
  std::string_view method() const override { return "table"; }

 private:
  void find_traces(const Exponents& exponents, std::span<Bytes> traces,
                   std::span<Bytes> next) const override {
    for (std::size_t first = 0; first < traces.size(); first += kBlockSize) {
      const std::size_t size = std::min(kBlockSize, traces.size() - first);
      Block<E> block(space_, size);
      table_.multiply(block.products(), exponents, first);
      block.take_traces(traces.subspan(first, size));
      if (next.empty()) continue;
      table_.multiply_by_base(block.products());
      block.take_traces(next.subspan(first, size));
    }
    wipe_frames<typename E::Field::Element>();
  }

  Workspace<E> space_;
  Table<E> table_;
};

template <Engine E>
class TablesPowers final : public DoublePowers {
 public:
  // `column` has the coefficients of y in the basis (1/g, 1, g).
  TablesPowers(const E& engine, ByteView base, const Triple<Bytes>& column, std::size_t bits,
               std::size_t count)
      : space_(engine, base),
        g_(space_, space_.lifted.base(), bits, count, Indices::known),
        y_(space_, combine(column), bits, count, Indices::known) {}
  std::string_view method() const override { return "tables"; }

 private:
  typename Table<E>::Element combine(const Triple<Bytes>& column) const {
    const auto& f = space_.f();
    const auto& lifted = space_.lifted;
    auto y = lifted.add(lifted.scale(lifted.conjugate(lifted.base()), f.decode(column.previous)),
                        lifted.scale(lifted.base(), f.decode(column.next)));
    y[0] = f.add(y[0], f.decode(column.middle));
    return y;
  }

  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    std::vector<Bytes> traces(a.size());
    for (std::size_t first = 0; first < traces.size(); first += kBlockSize) {
      const std::size_t size = std::min(kBlockSize, traces.size() - first);
      Block<E> block(space_, size);
      g_.multiply(block.products(), a, first);
      y_.multiply(block.products(), b, first);
      block.take_traces(std::span(traces).subspan(first, size));
    }
    return traces;
  }

  Workspace<E> space_;
  Table<E> g_;
  Table<E> y_;
};

}  // namespace xtr::trace::lift
