#include "xtr/powers/triple.hpp"

#include "core/failure.hpp"

namespace xtr::trace {

// Every nonzero triple is (Tr(w/g), Tr(w), Tr(wg)) for some w in GF(P^6), and w^(P^2+1) = w^P if
//   xz + c'x' = y^2 + (cc' - 3) y' - cz'                        = first
//   xy + cx'  = z (z - cy) + c'y^2 + (c^2 - c') y' - 3z'        = second
//   zy + c'z' = x (x - c'y) + cy^2 + (c'^2 - c) y' - 3x'.
// x is found from c times the first less c' times the second. So if the second then holds, the
// first does too. It takes 17 products and an inversion.
Trace previous_trace_var(const Trace& c, const Trace& y, const Trace& z) {
  const Trace cz = c * z;
  const Trace skew = ~c * y;
  const Trace denominator = cz - skew;
  validate(!has_zero_var(denominator), "the two traces do not determine the one before them",
           "a key like this cannot verify signatures; make a new one");
  const Trace cy = c * y;
  const Trace k = twice(c) + ~c;  // c^2 - c'
  const Trace first = y * y + c * ~cy - times_3(~y) - c * ~z;
  const Trace second = z * (z - cy) + skew * y + k * ~y - times_3(~z);
  Trace x = (c * first - ~c * second) * inverse_var(denominator);
  validate(equal_var(x * y + c * ~x, second) &&
               equal_var((z - cy) * y + ~cz, x * (x - skew) + ~(k * y) - times_3(~x)),
           "the trace is not consistent with the public element");
  return x;
}

Trace discriminant(const Trace& c) {
  const Trace norm = c * ~c;
  const Trace cube = c * c * c;
  return norm * (norm + c.integer(18)) - c.integer(4) * (cube + ~cube) - c.integer(27);
}

Triple<Trace> centre_column_var(const Trace& c, const Triple<Trace>& s) {
  const Trace nine = c.integer(9);
  const Trace c_2 = twice(c);
  const Trace half_corner = c_2 - ~c;
  // The adjugate of M_0 is symmetric, and its conjugate is itself turned half round.
  const Trace corner = half_corner + half_corner;
  const Trace edge = ~(c * c) + ~(c * c) + times_3(c) - c * c * ~c;
  const Trace far_corner = c * ~c - nine;
  const Trace centre = c_2 * ~c_2 - nine;
  const Trace scale = inverse_var(discriminant(c));
  const auto row = [&](const Trace& first, const Trace& second, const Trace& third) {
    return (first * s.previous + second * s.middle + third * s.next) * scale;
  };
  return {row(corner, edge, far_corner), row(edge, centre, ~edge), row(far_corner, ~edge, ~corner)};
}

}  // namespace xtr::trace
