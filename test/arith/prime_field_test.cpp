#include "arith/prime_field.hpp"

#include "support/catch.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"

namespace xtr {
namespace {

template <std::size_t N>
class FieldCheck {
 public:
  explicit FieldCheck(const BigNum& p) : f_(p), p_(p), r_(power_of_two(N * kBits)) {}

  void check_operations(const BigNum& a, const BigNum& b) const {
    CAPTURE(a, b);
    const Element x = f_.decode(a.to_bytes(f_.bytes()));
    const Element y = f_.decode(b.to_bytes(f_.bytes()));
    REQUIRE(encoded(x) == a);
    REQUIRE(encoded(f_.one()) == 1);
    REQUIRE(encoded(f_.integer(a.low_word())) == a.low_word() % p_);
    REQUIRE(encoded(x + y) == (a + b) % p_);
    REQUIRE(encoded(f_.settle(x - y)) == (a - b) % p_);
    REQUIRE(encoded(f_.multiply(x, -y)) == -(a * b) % p_);
    REQUIRE(encoded(f_.multiply_add(x, x, y, x - y)) == (a * a + b * (a - b)) % p_);
    REQUIRE(encoded(f_.reduce(f_.product(x, x) - f_.product(y, y))) == (a * a - b * b) % p_);
    REQUIRE(f_.is_zero(x - y).declassify() == (a == b));
    REQUIRE(encoded(f_.invert(x)) * a % p_ == (a.is_zero() ? 0 : 1));
    REQUIRE(f_.is_zero(f_.invert(x)).declassify() == a.is_zero());
  }

  // The largest limbs that each weight allows, with both signs.
  void check_bounds() const {
    std::vector<Element> extremes;
    for (const Word low : {Word{0}, (Word{1} << kBits) - 1}) {
      for (const Word top : {(Word{1} << (kBits - 7)) - 1, 0 - (Word{1} << (kBits - 7))}) {
        Element x;
        x.limbs.fill(low);
        x.limbs.back() = top;
        extremes.push_back(x);
        extremes.push_back(-x);
      }
    }
    static_assert(kMaxWeight * 5 + 5 == kMaxProductWeight);
    for (const Element& x : extremes) {
      const Element heaviest = times(kMaxWeight, x);
      require_reduced(f_.settle(heaviest), value(heaviest) * r_);
      REQUIRE((encoded(heaviest) * r_ - value(heaviest)) % p_ == 0);
      for (const Element& y : extremes) {
        const BigNum sum = kMaxProductWeight * value(x) * value(y);
        const Element five = times(5, y);
        require_reduced(f_.multiply_add(heaviest, five, x, five), sum);
        require_reduced(f_.reduce(f_.product(heaviest, five) + f_.product(x, five)), sum);
        require_reduced(f_.multiply(heaviest, five), value(heaviest) * value(five));
      }
    }
  }

 private:
  using Element = Residue<N>;
  static constexpr std::size_t kBits = residue_limb_bits(N);

  static Element times(Word count, Element x) {
    for (Word& limb : x.limbs) limb *= count;
    return x;
  }

  static BigNum value(const Element& x) {
    BigNum sum;
    for (std::size_t i = N; i-- > 0;) sum = (sum << kBits) + test::signed_number(x.limbs[i]);
    return sum;
  }

  BigNum encoded(const Element& x) const {
    Bytes bytes(f_.bytes());
    f_.encode(bytes, x);
    return BigNum::from_bytes(bytes);
  }

  // x is `wide`/R mod p, and reduced.
  void require_reduced(const Element& x, const BigNum& wide) const {
    REQUIRE((value(x) * r_ - wide) % p_ == 0);
    REQUIRE(value(x).bits() <= N * kBits - 7);
    REQUIRE(*std::max_element(x.limbs.begin(), x.limbs.end() - 1) >> kBits == 0);
  }

  PrimeField<N> f_;
  BigNum p_;
  BigNum r_;
};

TEST_CASE("GF(p) agrees with BIGNUM at both ends of every size") {
  test::Random random(1);
  for (const BigNum& p : test::edge_primes()) {
    CAPTURE(p);
    with_limbs_for(p.bits(), [&]<std::size_t N>() {
      const FieldCheck<N> check(p);
      for (const BigNum& edge : {BigNum(0), BigNum(1), p >> 1, p - 1}) {
        check.check_operations(edge, edge);
        check.check_operations(edge, p - 1);
      }
      for (int i = 0; i < 8; ++i) {
        check.check_operations(random.carry_heavy_below(p), random.carry_heavy_below(p));
        check.check_operations(random.below(p), random.below(p));
      }
    });
  }
}

TEST_CASE("GF(p) is right for every pair of elements of small fields") {
  for (const Word p : {3, 5, 7, 11, 29}) {
    const FieldCheck<3> check(p);
    for (Word pair = 0; pair < p * p; ++pair) check.check_operations(pair / p, pair % p);
  }
}

TEST_CASE("GF(p) takes the heaviest operands that its bounds allow") {
  for (const BigNum& p : test::edge_primes()) {
    CAPTURE(p);
    with_limbs_for(p.bits(), [&]<std::size_t N>() { FieldCheck<N>(p).check_bounds(); });
  }
}

}  // namespace
}  // namespace xtr
