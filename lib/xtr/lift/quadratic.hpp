// The entries of a table for m = 1, on the portable path.
#pragma once

#include "arith/counters.hpp"
#include "xtr/lift/engine.hpp"
#include "xtr/quadratic.hpp"

namespace xtr::trace::lift {

// An x with x' = -x is x1 (a - a^2), so an entry is six elements of GF(p).
template <std::size_t N>
struct Entries<QuadraticField<N>> {
  using Trace = typename QuadraticField<N>::Element;
  using Entry = Multiplier<Residue<N>>;

  static Entry pack(const Multiplier<Trace>& m) {
    return {{m.shared[0].x1, m.shared[1].x1, m.shared[2].x1},
            {m.own[0].x1, m.own[1].x1, m.own[2].x1}};
  }

  // Twelve products and six reductions. (a - a^2)(y1, y2) is (y1 - 2 y2, 2 y1 - y2), so the sums
  // have weight 4.
  static void step(const QuadraticField<N>& field, Vector<Trace>& x, const Entry& entry,
                   Mask negative) {
    const PrimeField<N>& f = field.base();
    const Vector<Residue<N>> y1 = times(f, entry, x, &Trace::x1);
    const Vector<Residue<N>> y2 = times(f, entry, x, &Trace::x2);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const Residue<N> difference = y1[i] - y2[i];
      const Residue<N> first = difference - y2[i];
      const Residue<N> second = difference + y1[i];
      x[i].x1 = f.settle(x[i].x1 + select(negative, -first, first));
      x[i].x2 = f.settle(x[i].x2 + select(negative, -second, second));
    }
  }

 private:
  // apply(), on one coordinate. Each reduction has weight 5.
  [[gnu::noinline]] static Vector<Residue<N>> times(const PrimeField<N>& f, const Entry& m,
                                                    const Vector<Trace>& x,
                                                    Residue<N> Trace::*part) {
    const auto product = [&](const Residue<N>& a, const Residue<N>& b) {
      ++tally.products;
      return f.product(a, b);
    };
    const auto pair = [&](std::size_t k) {
      return product(m.shared[k], x[after(k)].*part + x[before(k)].*part);
    };
    const Vector<Product<N>> s = {pair(0), pair(1), pair(2)};
    Vector<Residue<N>> y;
    for (std::size_t i = 0; i < y.size(); ++i) {
      Product<N> sum = product(m.own[i], x[i].*part);
      for (std::size_t k = 0; k < sum.columns.size(); ++k) {
        sum.columns[k] += s[after(i)].columns[k] + s[before(i)].columns[k];
      }
      ++tally.reductions;
      y[2 - i] = f.reduce(sum);
    }
    return y;
  }
};

}  // namespace xtr::trace::lift
