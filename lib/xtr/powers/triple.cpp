#include "xtr/powers/triple.hpp"

namespace xtr::trace {

// Every nonzero triple is that for some w in GF(P^6), and the three equations say that
// w^(P^2+1) = w^P. The second is the third with g for 1/g.
bool is_consistent_var(const Trace& c, const Triple<Trace>& s) {
  const auto& [x, middle, z] = s;
  const Trace& y = middle;
  const auto side_holds = [&y](const Trace& d, const Trace& behind, const Trace& ahead) {
    return equal_var(behind * y + d * ~behind + times_3(~ahead),
                     ahead * (ahead - d * y) + ~d * y * y + (d * d - ~d) * ~y);
  };
  return equal_var(x * z + ~c * ~x + c * ~z, y * y + c * ~c * ~y - times_3(~y)) &&
         side_holds(c, x, z) && side_holds(~c, z, x) &&
         !(is_zero_var(x) && is_zero_var(y) && is_zero_var(z));
}

// The first two equations above, solved for x.
std::optional<Trace> previous_trace_var(const Trace& c, const Trace& y, const Trace& z) {
  const Trace denominator = c * z - ~c * y;
  if (is_zero_var(denominator)) return std::nullopt;
  const Trace square = c * c;
  const Trace e = square - times_3(~c);
  return ((c - ~square) * y * y + ~c * z * (c * y - z) + ~(e * y) - e * ~z) * inverse(denominator);
}

Trace discriminant(const Trace& c) {
  const Trace norm = c * ~c;
  const Trace cube = c * c * c;
  return norm * (norm + c.integer(18)) - c.integer(4) * (cube + ~cube) - c.integer(27);
}

Triple<Trace> centre_column(const Trace& c, const Triple<Trace>& s) {
  const Trace nine = c.integer(9);
  const Trace c_2 = twice(c);
  const Trace half_corner = c_2 - ~c;
  // The adjugate of M_0 is symmetric, and its conjugate is itself turned half round.
  const Trace corner = half_corner + half_corner;
  const Trace edge = ~(c * c) + ~(c * c) + times_3(c) - c * c * ~c;
  const Trace far_corner = c * ~c - nine;
  const Trace centre = c_2 * ~c_2 - nine;
  const Trace scale = inverse(discriminant(c));
  const auto row = [&](const Trace& first, const Trace& second, const Trace& third) {
    return (first * s.previous + second * s.middle + third * s.next) * scale;
  };
  return {row(corner, edge, far_corner), row(edge, centre, ~edge), row(far_corner, ~edge, ~corner)};
}

}  // namespace xtr::trace
