// The algebra of triples (x, y, z) = S_k, for an unknown k.
#pragma once

#include <optional>

#include "xtr/field.hpp"

namespace xtr::trace {

// Whether the triple is (Tr(w/g), Tr(w), Tr(wg)) for some w of order dividing P^2 - P + 1. Every
// nonzero triple is that for some w in GF(P^6), and the three equations say that w^(P^2+1) = w^P.
template <TraceField F, class Element = typename F::Element>
bool is_consistent_var(const F& f, const Element& base, const Triple<Element>& s) {
  const Value<F> c{f, base};
  const Value<F> x{f, s.previous};
  const Value<F> y{f, s.middle};
  const Value<F> z{f, s.next};
  const auto equal = [&](const Value<F>& a, const Value<F>& b) { return equal_var(f, a.x, b.x); };
  // The second equation is the third with g for 1/g.
  const auto side_holds = [&](const Value<F>& d, const Value<F>& behind, const Value<F>& ahead) {
    return equal(behind * y + d * ~behind + (~ahead).thrice(),
                 ahead * (ahead - d * y) + ~d * y * y + (d * d - ~d) * ~y);
  };
  // The triple is public.
  return equal(x * z + ~c * ~x + c * ~z, y * y + c * ~c * ~y - (~y).thrice()) &&
         side_holds(c, x, z) && side_holds(~c, z, x) &&
         !(f.is_zero(x.x) & f.is_zero(y.x) & f.is_zero(z.x)).declassify();
}

// S_k from c_k and c_(k+1), as Lenstra-Verheul 3.3 promises: the first two equations above,
// solved for x. There is none for k = P - 1 and k = -P, which share c_k and c_(k+1).
template <TraceField F, class Element = typename F::Element>
std::optional<Triple<Element>> complete_triple_var(const F& f, const Element& base,
                                                   const Element& middle, const Element& next) {
  const Value<F> c{f, base};
  const Value<F> y{f, middle};
  const Value<F> z{f, next};
  const Value<F> denominator = c * z - ~c * y;
  if (f.is_zero(denominator.x).declassify()) return std::nullopt;  // The key is public.
  const Value<F> square = c * c;
  const Value<F> e = square - (~c).thrice();
  const Value<F> numerator = (c - ~square) * y * y + ~c * z * (c * y - z) + ~(e * y) - e * ~z;
  return Triple<Element>{f.multiply(numerator.x, f.invert(denominator.x)), middle, next};
}

// D, the determinant of M_0, by Lenstra-Verheul Lemma 2.44. It lies in GF(P), and is not 0 if g
// has order q.
template <TraceField F, class Element = typename F::Element>
Element discriminant(const F& f, const Element& base) {
  const Value<F> c{f, base};
  const auto integer = [&](Word n) { return Value<F>{f, f.integer(n)}; };
  const Value<F> norm = c * ~c;
  const Value<F> cube = c * c * c;
  return (norm * (norm + integer(18)) - integer(4) * (cube + ~cube) - integer(27)).x;
}

// The centre column of A^k, which is M_0^-1 times S_k: Lenstra-Verheul Corollary 2.47. These are
// the coefficients of g^k in the basis (1/g, 1, g).
template <TraceField F, class Element = typename F::Element>
Triple<Element> centre_column(const F& f, const Element& base, const Triple<Element>& s) {
  const Value<F> c{f, base};
  const Value<F> nine{f, f.integer(9)};
  const Value<F> c_2{f, f.twice(base)};
  const Value<F> half_corner = c_2 - ~c;
  // The adjugate of M_0 is symmetric, and its conjugate is itself turned half round.
  const Value<F> corner = half_corner + half_corner;
  const Value<F> edge = ~(c * c) + ~(c * c) + c.thrice() - c * c * ~c;
  const Value<F> far_corner = c * ~c - nine;
  const Value<F> centre = c_2 * ~c_2 - nine;
  const Value<F> scale{f, f.invert(discriminant(f, base))};
  const auto row = [&](const Value<F>& first, const Value<F>& second, const Value<F>& third) {
    const Value<F> sum = first * Value<F>{f, s.previous} + second * Value<F>{f, s.middle} +
                         third * Value<F>{f, s.next};
    return (sum * scale).x;
  };
  return {row(corner, edge, far_corner), row(edge, centre, ~edge), row(far_corner, ~edge, ~corner)};
}

}  // namespace xtr::trace
