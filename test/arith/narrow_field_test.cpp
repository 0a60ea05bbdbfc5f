#include "arith/cpu.hpp"
#include "arith/narrow_operations.hpp"
#include "support/catch.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"

namespace xtr {
namespace {

using Numbers = std::array<BigNum, kLanes>;

test::NarrowPack pack_of(const Numbers& numbers, const LaneLayout& layout) {
  test::NarrowPack pack{};
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    layout.write(pack.data(), lane, carried_limbs_var(numbers[lane], layout).data());
  }
  return pack;
}

BigNum magnitude(const BigNum& x) { return std::max(x, -x); }

std::vector<test::NarrowOperations> all_operations([[maybe_unused]] std::size_t limbs) {
  std::vector<test::NarrowOperations> all;
#ifdef __x86_64__
  if (usable_cpu_paths().has(CpuPath::avx2)) all.push_back(test::avx2_narrow_operations(limbs));
#elif defined(__aarch64__)
  all.push_back(test::neon_narrow_operations(limbs));
#endif
  return all;
}

void check_field(const BigNum& p, test::Random& random) {
  const NarrowModulus modulus(p, kLanes);
  const BigNum r = power_of_two(modulus.limbs * modulus.limb_bits);
  const BigNum ceiling = r / 256;
  REQUIRE(p * 2 < ceiling);

  // Halves of opposite signs make the largest differences for Karatsuba's method.
  const BigNum full = test::fullest_narrow_below(ceiling, modulus);
  const BigNum split = full - full % power_of_two(modulus.limbs / 2 * modulus.limb_bits) * 2;
  const auto heavy = [&](const BigNum& bound) { return random.carry_heavy_below(bound); };
  const Numbers a = {full, -full, split, split, 0, p, heavy(ceiling), -random.below(ceiling)};
  const Numbers b = {full, full, split, -full, 1, p - 1, -heavy(ceiling), random.below(p)};
  const BigNum far = ceiling * 67 / 100;
  const BigNum full_c = test::fullest_narrow_below(far, modulus);
  const Numbers c = {far, -far, full_c, -full_c, ceiling / 10, ceiling * 3 / 10, heavy(far), 0};

  for (const test::NarrowOperations operate : all_operations(modulus.limbs)) {
    const auto results =
        operate(modulus, pack_of(a, modulus), pack_of(b, modulus), pack_of(c, modulus));
    for (const auto* pack : {&results.product, &results.sum, &results.settled}) {
      REQUIRE(weight_var(pack->data(), modulus.limbs, modulus.limb_bits) <= 1);
    }
    for (std::size_t i = 0; i < kLanes; ++i) {
      CAPTURE(p, a[i], b[i], c[i]);
      const auto value = [&](const test::NarrowPack& pack) {
        LaneLimbs limbs;
        modulus.read(pack.data(), i, limbs.data());
        return signed_value_var(limbs.data(), modulus);
      };
      const auto is_reduction = [&](const test::NarrowPack& result, const BigNum& wide) {
        const BigNum added = value(result) * r - wide;
        return added % p == 0 && magnitude(added) * 100 < p * r * 76;
      };
      REQUIRE(is_reduction(results.product, a[i] * b[i] * 18));
      REQUIRE(is_reduction(results.sum, a[i] * b[i] * 15));
      REQUIRE((value(results.settled) - c[i] * 5) % p == 0);
      REQUIRE(magnitude(value(results.settled)) * 100 < ceiling * 76);
      REQUIRE(value(results.natural) == a[i] * (r % p).inverse_mod(p).value() % p);
    }
  }
}

TEST_CASE("the narrow field agrees with BIGNUM at both ends of every size, up to its bounds") {
  test::Random random(1);
  for (const BigNum& p : test::edge_primes()) {
    check_field(p, random);
    // The modulus need not be prime, and this one has the largest limbs.
    const NarrowModulus modulus(p, kLanes);
    check_field(
        test::fullest_narrow_below(power_of_two(modulus.limbs * modulus.limb_bits - 9), modulus),
        random);
  }
}

TEST_CASE("the check of a narrow pack's bound is exact, for either sign and in every lane") {
  const NarrowModulus modulus(power_of_two(190) + 1, kLanes);
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const auto is_below = [&](const BigNum& x) {
      Numbers numbers;
      numbers[lane] = x;
      return NarrowModulus::is_below_var(pack_of(numbers, modulus).data(), modulus.limbs,
                                         modulus.p.data(), 6, 2);
    };
    const BigNum bound = (power_of_two(190) + 1) * 3;
    CHECK((is_below(bound - 1) && is_below(1 - bound)));
    CHECK_FALSE((is_below(bound) || is_below(-bound)));
  }
}

}  // namespace
}  // namespace xtr
