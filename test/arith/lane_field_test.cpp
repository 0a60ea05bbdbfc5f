#include "arith/cpu.hpp"
#include "arith/lane_operations.hpp"
#include "support/catch.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "support/twin_lanes.hpp"

namespace xtr {
namespace {

using Numbers = std::array<BigNum, kLanes>;

BigNum value(const test::LanePack& block, std::size_t lane) {
  BigNum sum;
  for (std::size_t i = kMaxPackWords / kLanes; i-- > 0;) {
    sum = (sum << kWideLimbBits) + test::signed_number(block[i * kLanes + lane]);
  }
  return sum;
}

// Each limb but the top one owes `carry` to the next.
test::LanePack block_of(const Numbers& numbers, std::size_t limbs, Word carry) {
  test::LanePack block{};
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const bool negative = numbers[lane].is_negative();
    const Words magnitude = numbers[lane].to_words(limbs, kWideLimbBits);
    for (std::size_t i = 0; i < limbs; ++i) {
      block[i * kLanes + lane] = (negative ? 0 - magnitude[i] : magnitude[i]) -
                                 (i > 0 ? carry : 0) + (i + 1 < limbs ? carry << kWideLimbBits : 0);
    }
  }
  return block;
}

std::vector<test::LaneOperations> all_operations(std::size_t limbs) {
  std::vector<test::LaneOperations> all = {test::lane_operations<test::TwinLanes>(limbs)};
#ifdef __x86_64__
  if (usable_cpu_paths().has(CpuPath::ifma)) all.push_back(test::ifma_lane_operations(limbs));
#endif
  return all;
}

void check_lanes(const BigNum& p, Word carry, test::Random& random) {
  const WideModulus modulus(p);
  const std::size_t limbs = modulus.limbs;
  const BigNum r = power_of_two(limbs * kWideLimbBits);
  BigNum ceiling;
  for (std::size_t i = limbs; i-- > 0;) ceiling = (ceiling << kWideLimbBits) + modulus.ceiling[i];
  const auto heavy = [&](const BigNum& bound) { return random.carry_heavy_below(bound); };
  const BigNum most = ceiling * 59 / 10;
  const BigNum least = ceiling * 99 / 10;
  const Numbers a = {r - 1, r - 1, 0, p, heavy(r), heavy(p), random.below(r), 1};
  const Numbers b = {r - 1, 1, r - 1, p - 1, heavy(r), heavy(p), random.below(r), heavy(r)};
  const Numbers c = {most,    -least,      0,           -BigNum(1),
                     ceiling, ceiling - 1, heavy(most), -random.below(least)};

  // Montgomery's reduction adds less than pR.
  const auto is_reduction = [&](const BigNum& result, const BigNum& wide) {
    const BigNum added = result * r - wide;
    return added % p == 0 && added >= 0 && added < p * r;
  };
  for (const test::LaneOperations operate : all_operations(limbs)) {
    const test::LaneResults results =
        operate(modulus, block_of(a, limbs, carry).data(), block_of(b, limbs, carry).data(),
                block_of(c, limbs, carry).data());
    for (std::size_t i = 0; i < kLanes; ++i) {
      CAPTURE(p, carry, a[i], b[i], c[i]);
      REQUIRE(is_reduction(value(results.product, i), a[i] * b[i]));
      REQUIRE(is_reduction(value(results.product_by, i), a[i] * b[i]));
      REQUIRE(is_reduction(value(results.products_sum, i), a[i] * (a[i] + b[i] * 2)));
      const BigNum settled = value(results.settled, i);
      REQUIRE((settled - c[i]) % p == 0);
      REQUIRE(settled > 0);
      REQUIRE(settled * 1000 < ceiling * 1002);
    }
  }
}

TEST_CASE("the lanes agree with BIGNUM at both ends of every size, up to their bounds") {
  test::Random random(1);
  for (const BigNum& p : test::edge_primes()) {
    for (const Word carry : {0, 1, -1, 1012, -1012}) check_lanes(p, carry, random);
  }
}

TEST_CASE("integers go into lanes and out again with limbs of any width") {
  test::Random random(2);
  for (const LaneLayout& layout : {LaneLayout{13, 52, 8, 16}, LaneLayout{24, 29, 4, 8}}) {
    for (const std::size_t width : {8, 52, 58, 60, 64}) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const std::size_t bits = layout.limbs * layout.limb_bits;
        const BigNum x = random.carry_heavy_below(power_of_two(bits));
        const Words limbs = x.to_words(ceil_div(bits, width) + lane, width);
        test::LanePack pack{};
        layout.put(pack.data(), lane, limbs, width);
        Words own(layout.limbs);
        layout.read(pack.data(), lane, own.data());
        CHECK(own == x.to_words(layout.limbs, layout.limb_bits));
        Words back(limbs.size(), 1);
        layout.get(pack.data(), lane, back, width);
        CHECK(back == limbs);
      }
    }
  }
}

}  // namespace
}  // namespace xtr
