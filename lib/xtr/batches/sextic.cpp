#include "xtr/batches/sextic.hpp"

namespace xtr::trace {
namespace {

Trace plus_conjugate(const Trace& x) { return x + ~x; }

}  // namespace

Lifted operator~(const Lifted& x) { return {~x[0], ~x[1], ~x[2]}; }
Lifted operator+(const Lifted& x, const Lifted& y) {
  return {x[0] + y[0], x[1] + y[1], x[2] + y[2]};
}
Lifted operator*(const Lifted& x, const Trace& factor) {
  return {x[0] * factor, x[1] * factor, x[2] * factor};
}

Lifted operator-(const Lifted& x, const Lifted& y) {
  return {x[0] - y[0], x[1] - y[1], x[2] - y[2]};
}
Lifted operator*(const Matrix& m, Lifted x) {
  const TraceField& f = x[0].field();
  const Matrix scratch = {Trace(f), Trace(f), Trace(f), Trace(f), Trace(f), Trace(f)};
  f.apply(parts_of(x), parts_of(m), parts_of(x), parts_of(scratch));
  return x;
}

Lifted power_from(const Triple<Trace>& column, const Lifted& one, const Lifted& g) {
  return ~g * column.previous + one * column.middle + g * column.next;
}

Lifted load_cell(const TraceField& f, const Word* cell) {
  const auto part = [&](std::size_t i) { return Trace::copy_from(f, cell + i * f.words()); };
  return {part(0), part(1), part(2)};
}

void store_cell(Word* cell, const Lifted& x) {
  for (const Trace& part : x) cell = std::copy_n(part.words(), part.field().words(), cell);
}

SexticField::SexticField(const Trace& c)
    : one_{c.integer(1), c.integer(0), c.integer(0)},
      a_(plus_conjugate(c)),
      b_((c.integer(3) - a_ - c * ~c) * inverse_var(c.integer(2))),
      c_(plus_conjugate(twice(c)) + c.integer(2)),
      b_less_c_(b_ - c_),
      corner_less_c_(b_ * b_ - (a_ + one_[0]) * c_),
      base_(find_base(c)) {}

// With g^2 = zg - 1, F(c, g) = 0 becomes (z^2 - cz + c' - 1) g = z + 1 - c.
Lifted SexticField::find_base(const Trace& c) const {
  const Trace& one = one_[0];
  const Lifted divisor = {b_ + ~c - one, ~c, one};
  const auto [adjugate, determinant] = adjugate_and_determinant(divisor, corner_of(divisor));
  return multiply({one - c, one, one_[1]}, adjugate) * inverse_var(determinant);
}

Trace SexticField::trace(const Lifted& x) const { return times_3(x[0]) + a_ * x[1] + b_ * x[2]; }

Lifted SexticField::multiply(const Lifted& x, const Lifted& y) const {
  Lifted product = matrix(x) * y;
  std::swap(product[0], product[2]);
  return product;
}

SexticField::Corner SexticField::corner_of(const Lifted& x) const {
  const Trace shared = c_ * (x[1] + x[2]);
  return {x[0] + a_ * x[1] + b_ * x[2], shared + b_less_c_ * x[1], shared + corner_less_c_ * x[2]};
}

Matrix SexticField::matrix(const Lifted& x, const Corner& m) {
  return {m.m12, x[0], x[1], x[2] - x[1] - x[0], m.m11 - x[1] - m.m12, m.m22 - x[0] - m.m12};
}

// By the cofactors of the last row: 9 products.
std::pair<Lifted, Trace> SexticField::adjugate_and_determinant(const Lifted& x, const Corner& m) {
  Lifted cofactors = {x[1] * m.m12 - x[0] * m.m11, x[0] * x[1] - x[2] * m.m12,
                      x[2] * m.m11 - x[1] * x[1]};
  Trace determinant = x[0] * cofactors[0] + m.m12 * cofactors[1] + m.m22 * cofactors[2];
  return {std::move(cofactors), std::move(determinant)};
}

}  // namespace xtr::trace
