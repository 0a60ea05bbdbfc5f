#pragma once

#include <random>

#include "arith/exponents.hpp"

namespace xtr::test {

// Seeded, so that a failure repeats. XTR_TEST_SEED shifts every seed.
class Random {
 public:
  explicit Random(Word seed);

  Word word() { return engine_(); }
  Bytes bytes(std::size_t size);
  BigNum below(const BigNum& bound);
  // Long runs of equal bits, which provoke carries.
  BigNum carry_heavy_below(const BigNum& bound);
  Exponents exponents_below(const BigNum& bound, std::size_t count);

 private:
  std::mt19937_64 engine_;
};

}  // namespace xtr::test
