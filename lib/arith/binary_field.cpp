#include "arith/binary_field.hpp"

#include <bit>

#include "arith/almost_inverse.hpp"
#include "arith/counters.hpp"

namespace xtr {

BinaryField::BinaryField(const BinaryKernels& kernels) : kernels_(kernels) {
  while (kernels_.modulus[terms_ - 1] != 0) ++terms_;
  // The trace of u^i is the sum of the i-th powers of the modulus's roots: Newton's identities.
  traces_.words[0] = 1;
  for (std::size_t i = 1; i < degree(); ++i) {
    Word sum = 0;
    for (const std::size_t exponent : modulus().subspan(1)) {
      const std::size_t gap = degree() - exponent;
      if (gap < i) sum ^= bits_at(traces_.words, i - gap);
      if (gap == i) sum ^= i % 2;
    }
    traces_.words[i / kWordBits] |= sum << (i % kWordBits);
  }
}

Poly BinaryField::from_bytes(ByteView big_endian) {
  Poly a = {};
  limbs_from_bytes(WordSpan(a.words).first(ceil_div(big_endian.size(), 8)), big_endian);
  return a;
}

bool BinaryField::is_reduced_var(const Poly& a) const {
  Word excess = a.words[words() - 1] >> (degree() % kWordBits);
  for (std::size_t i = words(); i < Poly::kWords; ++i) excess |= a.words[i];
  return excess == 0;
}

void BinaryField::to_bytes(ByteSpan big_endian, const Poly& a) const {
  limbs_to_bytes(big_endian.first(bytes()), a.words);
}

// With b(k) = a^(2^k - 1), b(j + k) = b(j)^(2^k) b(k), and the inverse is b(n - 1)^2. That is n - 1
// squarings, and a multiplication for each step of the binary chain for n - 1.
Poly BinaryField::invert(const Poly& a) const {
  if (kernels_.counted) ++tally.inversions;
  const std::size_t goal = degree() - 1;
  Poly power = a;
  for (auto bit = static_cast<std::size_t>(std::bit_width(goal)) - 1; bit-- > 0;) {
    power = multiply(square(power, goal >> (bit + 1)), power);
    if ((goal >> bit) % 2 == 1) power = multiply(square(power), a);
  }
  return square(power);
}

Poly BinaryField::invert_var(const Poly& a) const {
  if (kernels_.counted) ++tally.inversions;
  const AlmostInverse almost = almost_inverse_var(a, modulus());
  return divide_by_power_of_u_var(almost.b, almost.k, modulus());
}

Word BinaryField::trace(const Poly& a) const {
  Word sum = 0;
  for (std::size_t i = 0; i < words(); ++i) sum ^= a.words[i] & traces_.words[i];
  return static_cast<Word>(__builtin_parityll(sum));
}

// With h(k) the sum of a^(4^i) over i < k, h(j + k) = h(j)^(4^k) + h(k). The root is h((n + 1)/2).
Poly BinaryField::half_trace(const Poly& a) const {
  const std::size_t goal = (degree() + 1) / 2;
  Poly sum = a;
  for (auto bit = static_cast<std::size_t>(std::bit_width(goal)) - 1; bit-- > 0;) {
    sum = square(sum, 2 * (goal >> (bit + 1))) + sum;
    if ((goal >> bit) % 2 == 1) sum = square(sum, 2) + a;
  }
  return sum;
}

}  // namespace xtr
