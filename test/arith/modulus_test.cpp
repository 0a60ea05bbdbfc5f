#include "arith/modulus.hpp"

#include "arith/counters.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace xtr {
namespace {

void check_products(const BigNum& p, const BigNum& x, const BigNum& y) {
  CAPTURE(p, x, y);
  const Modulus modulus(p);
  const std::size_t b = modulus.words();
  const auto is_product = [&](const Words& result, const BigNum& product) {
    const BigNum value = BigNum::from_words(result);
    return value < p && (value << (kWordBits * b)) % p == product % p;
  };
  Words result = x.to_words(b);
  modulus.multiply(result, result, y.to_words(b));
  REQUIRE(is_product(result, x * y));
  result = x.to_words(b);
  modulus.square(result, result);
  REQUIRE(is_product(result, x * x));
  CommonMultiplicand common(modulus);
  common.set(y.to_words(b));
  result = x.to_words(b);
  common.multiply(result);
  REQUIRE(is_product(result, x * y));
}

TEST_CASE("Montgomery products equal libcrypto's, for moduli of every length") {
  test::Random random(1);
  for (std::size_t b = 1; b <= Modulus::kMaxWords; ++b) {
    const BigNum r = power_of_two(kWordBits * b);
    const BigNum top_all_ones = r - 1 - random.below(r / power_of_two(kWordBits + 1) + 1) * 2;
    for (const BigNum& p :
         {r - 1, top_all_ones, random.carry_heavy_below(r / 2) * 2 + 1, (r >> kWordBits) * 2 + 1}) {
      const BigNum minus_one = (-r) % p;  // Its square takes the second subtraction.
      check_products(p, minus_one, minus_one);
      check_products(p, p - 1, p - 1);
      check_products(p, 0, p - 1);
      check_products(p, random.below(p), random.below(p));
      check_products(p, random.carry_heavy_below(p), random.carry_heavy_below(p));
    }
  }
}

TEST_CASE("t products with a common multiplicand cost what formula 2.1 says") {
  for (const std::size_t b : {2, 3, 16, 48}) {
    const Modulus modulus(power_of_two(kWordBits * b) - 1);
    Words x(b, 5);
    const std::size_t start = tally.word_products;
    CommonMultiplicand common(modulus);
    common.set(x);
    for (std::size_t t = 1; t <= 8; ++t) {
      common.multiply(x);
      CHECK(tally.word_products - start == (t + 1) * b * b + (2 * t - 1) * b + 2 * t - 2);
    }
    const std::size_t shared = tally.word_products;
    modulus.multiply(x, x, x);
    CHECK(tally.word_products - shared == 2 * b * b + b);
  }
}

}  // namespace
}  // namespace xtr
