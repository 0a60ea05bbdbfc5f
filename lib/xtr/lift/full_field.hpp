// The baseline of Lenstra-Verheul Lemma 2.12: square and multiply in GF(P^6), with no use of the
// subgroup. The field is GF(P^2)[g]/F(c, g), in the basis (1/g, 1, g), so that
//
//   g^2 = 1/g - c' + cg   and   1/g^2 = c'/g - c + g.
//
// The comments give the multiplications in GF(p) for m = 1.
#pragma once

#include "xtr/powers.hpp"

namespace xtr::trace::lift {

template <TraceField F>
class FullFieldPowers final : public SerialPowers {
 public:
  FullFieldPowers(const F& f, ByteView base) : f_(f), c_(f.decode(base)) {}
  std::string_view method() const override { return "full-field"; }

 private:
  using Trace = typename F::Element;
  using Element = Triple<Trace>;

  Bytes power(WordView n) const override {
    Element x = {f_.integer(0), f_.integer(1), f_.integer(0)};
    bool started = false;
    for (std::size_t i = n.size() * kWordBits; i-- > 0;) {
      if (started) x = square_of(x);
      if (bits_at(n, i) == 0) continue;
      x = times_base(x);
      started = true;
    }
    const Value<F> c{f_, c_};
    return f_.encode((~c * value(x.previous) + value(x.middle).thrice() + c * value(x.next)).x);
  }

  // Karatsuba's six squares, and three products to reduce: 19.5.
  Element square_of(const Element& x) const {
    const auto square = [&](const Trace& y) { return value(f_.twice(y)) + ~value(f_.add(y, y)); };
    const Value<F> c{f_, c_};
    const Value<F> low = square(x.previous);
    const Value<F> middle = square(x.middle);
    const Value<F> high = square(x.next);
    const Value<F> down = ~c * low;
    const Value<F> up = c * high;
    const Value<F> across = (c + ~c) * (low + high) - down - up;  // c low + c' high
    return {(square(f_.add(x.previous, x.middle)) - low - middle + down + high).x,
            (square(f_.add(x.previous, x.next)) - low - high + middle - across).x,
            (square(f_.add(x.middle, x.next)) - middle - high + up + low).x};
  }

  // 5.
  Element times_base(const Element& x) const {
    return {x.next, f_.subtract(x.previous, f_.multiply(f_.conjugate(c_), x.next)),
            f_.add(x.middle, f_.multiply(c_, x.next))};
  }

  Value<F> value(const Trace& x) const { return {f_, x}; }

  const F& f_;
  Trace c_;
};

}  // namespace xtr::trace::lift
