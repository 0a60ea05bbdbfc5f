// GF(p^2) for p = 2 mod 3, in the normal basis (a, a^2) with a^2 + a + 1 = 0. The formulas are
// those of Lenstra-Verheul 2.1, with the shared reductions of Stam-Lenstra 2.1.
#pragma once

#include "xtr/fields/trace.hpp"

namespace xtr::trace {

// An element x1 a + x2 a^2 is two reduced Residues of arith/prime_field.hpp.
class QuadraticField : public TraceField {
 public:
  using TraceField::TraceField;
  static std::shared_ptr<const QuadraticField> make(const BigNum& p);

  std::size_t limbs() const { return words() / 2; }
  virtual std::size_t limb_bits() const = 0;
  // The limbs of the two integers in [0, p).
  virtual void canonical(Word* out, const Word* x) const = 0;
  // (x1 y1, 0): 1M.
  virtual void multiply_first(Word* out, const Word* x, const Word* y) const = 0;
};

// A square root of an element of GF(p) that has none there. Its field is a QuadraticField.
Trace imaginary_root_var(const Trace& x, const BigNum& p);

}  // namespace xtr::trace
