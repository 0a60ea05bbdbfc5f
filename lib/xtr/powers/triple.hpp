// The algebra of triples (x, y, z) = S_k, for an unknown k and a base whose trace is c.
#pragma once

#include "xtr/fields/trace.hpp"

namespace xtr::trace {

// Whether the triple is (Tr(w/g), Tr(w), Tr(wg)) for some w of order dividing P^2 - P + 1.
bool is_consistent_var(const Trace& c, const Triple<Trace>& s);

// c_(k-1) from c_k and c_(k+1), as Lenstra-Verheul 3.3 promises. There is none for k = P - 1 and
// k = -P, which share those two.
std::optional<Trace> previous_trace_var(const Trace& c, const Trace& y, const Trace& z);

// D, the determinant of M_0, by Lenstra-Verheul Lemma 2.44. It lies in GF(P), and is not 0 if g
// has order q.
Trace discriminant(const Trace& c);

// The centre column of A^k, which is M_0^-1 times S_k: Lenstra-Verheul Corollary 2.47. These are
// the coefficients of g^k in the basis (1/g, 1, g).
Triple<Trace> centre_column(const Trace& c, const Triple<Trace>& s);

}  // namespace xtr::trace
