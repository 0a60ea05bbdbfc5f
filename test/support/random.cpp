#include "support/random.hpp"

#include <cstdlib>

namespace xtr::test {

Random::Random(Word seed) {
  const char* shift = std::getenv("XTR_TEST_SEED");
  engine_.seed(seed + (shift == nullptr ? 0 : std::strtoull(shift, nullptr, 10)));
}

Bytes Random::bytes(std::size_t size) {
  Bytes result(size);
  for (std::uint8_t& byte : result) byte = static_cast<std::uint8_t>(word());
  return result;
}

BigNum Random::below(const BigNum& bound) {
  return BigNum::from_bytes(bytes(bound.bytes() + 8)) % bound;
}

BigNum Random::carry_heavy_below(const BigNum& bound) {
  BigNum runs;
  bool ones = word() % 2 == 0;
  for (std::size_t left = bound.bits(); left > 0; ones = !ones) {
    const std::size_t length = std::min<std::size_t>(left, 1 + word() % (ones ? 200 : 70));
    runs = (runs << length) + (ones ? power_of_two(length) - 1 : 0);
    left -= length;
  }
  return (word() % 4 == 0 ? bound - 1 - runs : runs) % bound;
}

Exponents Random::exponents_below(const BigNum& bound, std::size_t count) {
  Exponents exponents((bound - 1).bits());
  while (exponents.size() < count) exponents.add_var(below(bound));
  return exponents;
}

}  // namespace xtr::test
