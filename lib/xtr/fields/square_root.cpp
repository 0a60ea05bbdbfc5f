// Here an element of GF(p) is the first coordinate of a Trace.
#include "xtr/fields/quadratic.hpp"

namespace xtr::trace {
namespace {

Trace times(const Trace& x, const Trace& y) {
  Trace product(x.field());
  dynamic_cast<const QuadraticField&>(x.field()).multiply_first(product.words(), x.words(),
                                                                y.words());
  return product;
}

// By windows of four bits.
Trace power_var(const Trace& one, const Trace& x, const BigNum& exponent) {
  std::vector<Trace> powers = {one, x};
  while (powers.size() < 16) powers.push_back(times(powers.back(), x));
  Trace power = one;
  std::size_t window = 0;
  for (std::size_t i = exponent.bits(); i-- > 0;) {
    power = times(power, power);
    window = 2 * window + (exponent.bit(i) ? 1 : 0);
    if (window >= powers.size() / 2 || i == 0)
      power = times(power, powers[std::exchange(window, 0)]);
  }
  return power;
}

// Tonelli-Shanks, for a square x other than 0. For p = 3 mod 4 it is a single power.
Trace square_root_var(const Trace& one, const Trace& x, const Trace& nonsquare, const BigNum& p) {
  std::size_t twos = 1;
  while (!p.bit(twos)) ++twos;
  const BigNum odd_part = p >> twos;

  // root^2 = x error, where the order of the error is a power of two below 2^twos.
  const Trace partial = power_var(one, x, odd_part >> 1);
  Trace root = times(partial, x);
  Trace error = times(partial, root);
  if (equal_var(error, one)) return root;
  for (Trace unit = power_var(one, nonsquare, odd_part); twos > 1; --twos) {
    Trace sign = error;
    for (std::size_t i = 2; i < twos; ++i) sign = times(sign, sign);
    Trace square = times(unit, unit);
    if (!equal_var(sign, one)) {
      root = times(root, unit);
      error = times(error, square);
    }
    unit = std::move(square);
  }
  return root;
}

}  // namespace

// (a - a^2)^2 = -3, which is not a square in GF(p). The element is -x1.
Trace imaginary_root_var(const Trace& x, const BigNum& p) {
  const auto constant = [&](const BigNum& n) {
    return Trace(x.field(), (n << (8 * p.bytes())).to_bytes(2 * p.bytes()));
  };
  const Trace root =
      square_root_var(constant(1), times(x, constant((p + 1) / 3)), constant(p - 3), p);
  return root - ~root;
}

}  // namespace xtr::trace
