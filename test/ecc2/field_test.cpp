#include "arith/almost_inverse.hpp"
#include "ecc2/family.hpp"
#include "ecc2/kernels.hpp"
#include "ecc2/openssl_curve.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

Poly poly(const BigNum& number) { return BinaryField::from_bytes(number.to_bytes()); }
BigNum number(const Poly& a) { return BigNum::from_words(a.words); }
BigNum hex(std::string_view digits) { return BigNum::from_hex(digits).value(); }

template <class Function, class... Operands>
BigNum openssl(Function function, const Operands&... operands) {
  BigNum result;
  REQUIRE(function(result.get(), operands.get()..., BigNum::context()) == 1);
  return result;
}

// All ones gives the portable multiplier its fullest columns, and the reduction its longest folds.
std::vector<BigNum> operands_for(std::size_t degree) {
  const BigNum size = power_of_two(degree);
  std::vector<BigNum> operands = {1, 2, size - 1, size / 2, size / 2 + 1, size / 3};
  for (std::size_t bit = 64; bit < degree; bit += 64) {
    operands.insert(operands.end(), {power_of_two(bit), power_of_two(bit) - 1});
  }
  test::Random random(degree);
  for (int i = 0; i < 10; ++i) {
    operands.insert(operands.end(),
                    {random.below(size - 1) + 1, random.carry_heavy_below(size - 1) + 1});
  }
  return operands;
}

void check_field(const BinaryField& field, const BigNum& modulus) {
  const std::vector<BigNum> operands = operands_for(field.degree());
  for (const BigNum& a : operands) {
    CAPTURE(a);
    for (const BigNum& b : operands) {
      REQUIRE(number(field.multiply(poly(a), poly(b))) == openssl(BN_GF2m_mod_mul, a, b, modulus));
    }
    REQUIRE(number(field.square(poly(a))) == openssl(BN_GF2m_mod_sqr, a, modulus));
    REQUIRE(number(field.square(poly(a), field.degree())) == a);
    const BigNum inverse = openssl(BN_GF2m_mod_inv, a, modulus);
    REQUIRE(number(field.invert(poly(a))) == inverse);
    REQUIRE(number(field.invert_var(poly(a))) == inverse);

    BigNum root;
    const int solved =
        BN_GF2m_mod_solve_quad(root.get(), a.get(), modulus.get(), BigNum::context());
    REQUIRE(field.trace(poly(a)) == (solved == 1 ? 0 : 1));
    if (solved == 1) REQUIRE(number(field.half_trace(poly(a))) / 2 == root / 2);
  }
  CHECK(number(field.invert({})) == 0);
}

TEST_CASE("GF(2^n) agrees with BN_GF2m for every modulus and path") {
  std::vector<std::size_t> last;
  for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
    if (std::exchange(last, spec.polynomial) == spec.polynomial) continue;
    for (const CpuPaths paths : test::paths_for("sect163k1")) {
      CAPTURE(spec.name, describe(paths));
      check_field(BinaryField(choose_backend(spec.polynomial, paths).kernels->field),
                  test::modulus_of(spec));
    }
  }
}

TEST_CASE("the almost inverse finds the known powers of u") {
  const std::vector<std::size_t> modulus = {155, 62, 0};
  const auto check = [&](const BigNum& a, std::size_t k, std::string_view inverse) {
    const AlmostInverse almost = almost_inverse_var(poly(a), modulus);
    CHECK(almost.k == k);
    CHECK(number(divide_by_power_of_u_var(almost.b, almost.k, modulus)) == hex(inverse));
  };
  check(1, 0, "1");
  check(2, 1, "400000000000000000000002000000000000000");
  check(0x7b, 155, "32dea27065bd44e0cb7a89c000000000000000");
  check(power_of_two(154) + power_of_two(69), 308, "7748e17d53385cd6c91437b1fd4ce1735b2450d");
}

}  // namespace
}  // namespace xtr::ecc2
