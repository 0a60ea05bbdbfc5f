// The baseline of Lenstra-Verheul Lemma 2.12: square and multiply in GF(P^6), with no use of the
// subgroup. The field is GF(P^2)[g]/F(c, g), in the basis (1/g, 1, g), so that
//
//   g^2 = 1/g - c' + cg   and   1/g^2 = c'/g - c + g.
#include "xtr/methods.hpp"

namespace xtr::trace {
namespace {

// Karatsuba's six squares, and three products to reduce: 19.5M.
Triple<Trace> square_of(const Trace& c, const Triple<Trace>& x) {
  const auto square = [](const Trace& y) { return twice(y) + ~(y + y); };
  const Trace low = square(x.previous);
  const Trace middle = square(x.middle);
  const Trace high = square(x.next);
  const Trace down = ~c * low;
  const Trace up = c * high;
  const Trace across = (c + ~c) * (low + high) - down - up;  // c low + c' high
  return {square(x.previous + x.middle) - low - middle + down + high,
          square(x.previous + x.next) - low - high + middle - across,
          square(x.middle + x.next) - middle - high + up + low};
}

Bytes power_var(const Trace& c, WordView n) {
  const Recycling recycling(c.field());
  Triple<Trace> x = {c.integer(0), c.integer(1), c.integer(0)};
  bool started = false;
  for (std::size_t i = n.size() * kWordBits; i-- > 0;) {
    if (started) x = square_of(c, x);
    if (bits_at(n, i) == 0) continue;
    x = {x.next, x.previous - ~c * x.next, x.middle + c * x.next};  // Times g: 5M.
    started = true;
  }
  return (~c * x.previous + times_3(x.middle) + c * x.next).bytes();
}

}  // namespace

Evaluate prepare_full_field(const Job& job) {
  return each_power(std::bind_front(power_var, TraceJob(job).c));
}

}  // namespace xtr::trace
