// GF(P^6) over the field of traces, in a normal basis (e_0, e_1, e_2) that is its own dual.
//
// The Frobenius map x -> x^(P^2), which raises the powers of g to a cube root of unity mod q,
// takes each e_i to the next. The basis lies in GF(P^3), so x^(P^3) is x' in each coordinate. The
// e_i add up to 1, a trace is the sum of the coordinates, and a multiplication is a symmetric
// matrix.
#pragma once

#include "xtr/batches/sextic.hpp"
#include "xtr/methods.hpp"

namespace xtr::trace {

inline Lifted frobenius(const Lifted& x) { return {x[2], x[0], x[1]}; }
inline Trace trace_of(const Lifted& x) { return x[0] + x[1] + x[2]; }

// Products here are those of GF(P^2). Once it is made, all is constant time.
class NormalField {
 public:
  // It takes a ladder and some 150 products.
  static NormalField find_var(const TraceJob& t);
  // The same in another field for GF(P^2).
  NormalField in(const TraceField& f) const;

  const Lifted& one() const { return one_; }
  const Lifted& base() const { return base_; }

  Matrix matrix(const Lifted& x) const;  // 3 products.
  // The numerator and the denominator of Tr(x/x'), where x/x' is a power of g: 15 products.
  std::pair<Trace, Trace> trace_of_quotient(const Lifted& x) const;

 private:
  NormalField(Lifted base, const Trace& t1, const Trace& t2);

  Lifted one_;
  Trace zero_;
  Lifted base_;
  // t1 = Tr(e_0^2 e_1) and t2 = Tr(e_0 e_1^2). The third, t3 = Tr(e_0 e_1 e_2), is -t1 - t2.
  Trace t1_;
  Trace t2_less_t1_;
  Trace t1_less_t3_;
};

}  // namespace xtr::trace
