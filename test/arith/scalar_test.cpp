#include "arith/scalar.hpp"

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace xtr;

TEST_CASE("scalars agree with BIGNUM at both ends of every word count") {
  test::Random random(1);
  for (std::size_t bits = 64; bits <= kMaxOrderBits; bits += 64) {
    for (const BigNum& q : {power_of_two(bits) - 1, power_of_two(bits - 64) * 2 + 3}) {
      const ScalarField field(q);
      const auto value = [](const Scalar& x) { return BigNum::from_words(x.words); };
      for (int round = 0; round < 50; ++round) {
        const BigNum a = random.carry_heavy_below(q << 128);
        const BigNum b = random.carry_heavy_below(q);
        const Scalar x = field.reduce(a.to_bytes());
        const Scalar y = field.reduce(b.to_bytes());
        REQUIRE(field.to_bytes(x) == (a % q).to_bytes(q.bytes()));
        REQUIRE(value(field.add(x, y)) == (a + b) % q);
        REQUIRE(value(field.multiply(x, y)) == a * b % q);
        REQUIRE(value(field.negate(y)) == -b % q);
      }
      CHECK(field.negate(Scalar()).is_zero().declassify());
      CHECK(field.is_canonical((q - 1).to_bytes()).declassify());
      CHECK_FALSE(field.is_canonical(q.to_bytes()).declassify());
      CHECK_FALSE(field.is_canonical(Bytes(q.bytes() + 1)).declassify());
    }
  }
}

TEST_CASE("limbs of any width hold the integer that the bytes do") {
  test::Random random(2);
  for (const std::size_t width : {8, 29, 52, 59, 64}) {
    const Bytes bytes = random.bytes(100);
    Words limbs(ceil_div(800, width));
    limbs_from_bytes(limbs, bytes, width);
    BigNum sum;
    for (std::size_t i = 0; i < limbs.size(); ++i) sum = sum + (BigNum(limbs[i]) << (i * width));
    CHECK(sum == BigNum::from_bytes(bytes));
    Bytes again(100);
    limbs_to_bytes(again, limbs, width);
    CHECK(again == bytes);
  }
}

TEST_CASE("division rounds down, and so do square roots") {
  CHECK(-BigNum(7) / 2 == -BigNum(4));
  CHECK(-BigNum(7) % 2 == 1);
  CHECK((power_of_two(200) - 1).sqrt() == power_of_two(100) - 1);
  CHECK(power_of_two(200).sqrt() == power_of_two(100));
}
