// The algebra of triples (x, y, z) = S_k, for an unknown k and a base whose trace is c.
#pragma once

#include "xtr/fields/trace.hpp"

namespace xtr::trace {

// c_(k-1) from c_k and c_(k+1), as Lenstra-Verheul 3.3 promises, for a y of order q. Fails with
// Status::invalid if z does not belong to y, and for k = P - 1 and k = -P, which share those two.
Trace previous_trace_var(const Trace& c, const Trace& y, const Trace& z);

// D, the determinant of M_0, by Lenstra-Verheul Lemma 2.44. It lies in GF(P), and is not 0 if g
// has order q.
Trace discriminant(const Trace& c);

// The centre column of A^k, which is M_0^-1 times S_k: Lenstra-Verheul Corollary 2.47. These are
// the coefficients of g^k in the basis (1/g, 1, g).
Triple<Trace> centre_column_var(const Trace& c, const Triple<Trace>& s);

}  // namespace xtr::trace
