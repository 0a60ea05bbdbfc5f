#include "xtr/batches/normal.hpp"

#include "xtr/powers/triple.hpp"

namespace xtr::trace {
namespace {

// An element of GF(P^3) and its images under the Frobenius map, in a SexticField.
using Orbit = std::array<Lifted, 3>;

template <class Part>
Orbit orbit_of(Part part) {
  return {part(0), part(1), part(2)};
}

// If the d_i add up to 0 and their squares to S, then their fourth powers add up to S^2/2, and
// e_i = 1 - 2 d_i^2/S is orthonormal. Here d_i is the difference of the other two conjugates of z,
// z^2 or z + z^2. S is a quadratic form on a plane, so it is not 0 for all three.
Orbit basis_var(const SexticField& sextic, const Orbit& z) {
  const auto square = [&](const Lifted& x) { return sextic.multiply(x, x); };
  for (std::size_t attempt = 0;; ++attempt) {
    const Orbit u = orbit_of([&](std::size_t i) {
      return attempt == 0 ? z[i] : attempt == 1 ? square(z[i]) : square(z[i]) + z[i];
    });
    const Orbit squares =
        orbit_of([&](std::size_t i) { return square(u[after(i)] - u[before(i)]); });
    const Trace sum = sextic.trace(squares[0]);
    if (attempt < 2 && is_zero_var(sum)) continue;
    const Trace scale = inverse_var(sum);
    return orbit_of([&](std::size_t i) { return sextic.one() - squares[i] * (scale + scale); });
  }
}

Trace dot(const Lifted& x, const Lifted& y) { return x[0] * y[0] + x[1] * y[1] + x[2] * y[2]; }

}  // namespace

NormalField NormalField::find_var(const TraceJob& t) {
  const Recycling recycling(t.c.field());
  const SexticField sextic(t.c);
  const Lifted& g = sextic.base();
  const Words root = t.spec.p.pow_mod(2 * t.spec.m, t.spec.q).to_words(ceil_div(t.bits, kWordBits));
  const Lifted image =
      power_from(centre_column_var(t.c, triple_var(t.backend, t.c, root, t.bits)), sextic.one(), g);
  const Lifted z0 = g + ~g;
  const Lifted z1 = image + ~image;
  const Orbit e = basis_var(sextic, {z0, z1, sextic.one() * (t.c + ~t.c) - z0 - z1});
  const auto coordinate = [&](const Lifted& x, std::size_t i) {
    return sextic.trace(sextic.multiply(x, e[i]));
  };
  const Lifted mixed = sextic.multiply(e[0], e[1]);
  return {{coordinate(g, 0), coordinate(g, 1), coordinate(g, 2)},
          coordinate(mixed, 0),
          coordinate(mixed, 1)};
}

NormalField::NormalField(Lifted base, const Trace& t1, const Trace& t2)
    : one_{t1.integer(1), t1.integer(1), t1.integer(1)},
      zero_(t1.integer(0)),
      base_(std::move(base)),
      t1_(t1),
      t2_less_t1_(t2 - t1),
      t1_less_t3_(t1 + t1 + t2) {}

NormalField NormalField::in(const TraceField& f) const {
  return {{base_[0].in(f), base_[1].in(f), base_[2].in(f)}, t1_.in(f), (t2_less_t1_ + t1_).in(f)};
}

// The entry off the diagonal that lacks i is t1 (x_j - x_i) + t2 (x_k - x_i), where j follows i.
// Those three add up to 0, and row i adds up to x_i.
Matrix NormalField::matrix(const Lifted& x) const {
  const Trace u = x[1] - x[0];
  const Trace v = x[2] - x[0];
  const Trace both = t1_ * (u + v);
  const Trace m0 = both + t2_less_t1_ * v;
  const Trace m1 = both - t1_less_t3_ * u;
  const Trace sum = m0 + m1;
  return {m0, m1, zero_ - sum, x[0] + m0 + m0, x[1] + m1 + m1, x[2] - sum - sum};
}

// The other two conjugates of x' take it to its norm, which every coordinate then shows.
std::pair<Trace, Trace> NormalField::trace_of_quotient(const Lifted& x) const {
  const Matrix m = matrix(~x);
  const Lifted others = frobenius(m * frobenius(~x));
  return {dot(x, others), dot({m[3] + m[1] + m[2], m[2], m[1]}, others)};
}

}  // namespace xtr::trace
