#include "ecc2/parameters/count.hpp"

#include "ecc2/parameters/two_adic.hpp"

namespace xtr::ecc2 {

// Mestre's arithmetic-geometric mean. The pair (x, y) stands for a 2-adic curve that reduces to a
// conjugate of ours, and each step brings it one bit nearer to the canonical lift. There the trace
// of Frobenius is the norm of x over the next x.
BigNum count_points_var(std::span<const std::size_t> modulus, const BigNum& b) {
  using Element = TwoAdicRing::Element;
  const TwoAdicRing ring(modulus);
  const std::size_t n = modulus.front();
  const std::size_t trace_bits = ceil_div(n, 2) + 2;  // With the sign, by Hasse's bound.
  Element x = ring.lift(1);
  Element y = x + (ring.lift(b) << 3);
  for (std::size_t bits = 5; bits <= trace_bits + 1; ++bits) {
    const Element product = ring.multiply(x, y, bits + 1);
    x = (x + y) >> 1;
    y = ring.root(product, bits);
  }
  const Element next = (x + y) >> 1;
  const Element inverse = ring.inverse_root(ring.multiply(next, next, trace_bits + 1), trace_bits);
  const BigNum trace = ring.norm(ring.multiply(x, inverse, trace_bits), trace_bits);
  return power_of_two(n) + 1 -
         (trace.bit(trace_bits - 1) ? trace - power_of_two(trace_bits) : trace);
}

}  // namespace xtr::ecc2
