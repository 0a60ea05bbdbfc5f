// GF(p^2m) against schoolbook arithmetic on BIGNUMs.
#include "arith/counters.hpp"
#include "arith/extension/coefficients.hpp"
#include "support/catch.hpp"
#include "support/extension_twin.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/backend.hpp"
#include "xtr/family.hpp"
#include "xtr/fields/extension.hpp"
#include "xtr/fields/trace.hpp"

namespace xtr::extension {
namespace {

using trace::Trace;
using Field = std::shared_ptr<const trace::TraceField>;
using Polynomial = std::vector<BigNum>;

// Only inversion needs a field, so p need not be prime here, nor the polynomial irreducible.
struct Ring {
  BigNum p;
  std::size_t m;
  BigNum w;

  Field field(Technique technique) const {
    return trace::make_extension_field(std::make_shared<const Arithmetic>(p, m, w, technique));
  }

  Bytes bytes(const Polynomial& x) const {
    Bytes encoding;
    for (const BigNum& coefficient : x) append(encoding, (coefficient % p).to_bytes(p.bytes()));
    return encoding;
  }

  Polynomial times(const Polynomial& x, const Polynomial& y) const {
    const std::size_t n = 2 * m;
    Polynomial z(n);
    BigNum ones;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) {
        const std::size_t k = w.is_zero() ? (i + j + 1) % (n + 1) : (i + j) % n;
        BigNum& sum = k == n ? ones : z[k];
        sum = sum + (!w.is_zero() && i + j >= n ? w * x[i] : x[i]) * y[j];
      }
    }
    return plus(z, Polynomial(n, ones), -BigNum(1));
  }

  Polynomial conjugate(Polynomial x) const {
    if (w.is_zero()) return {x.rbegin(), x.rend()};
    for (std::size_t i = 1; i < x.size(); i += 2) x[i] = -x[i];
    return x;
  }

  static Polynomial plus(Polynomial x, const Polynomial& y, const BigNum& times = 1) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = x[i] + times * y[i];
    return x;
  }
};

std::vector<Technique> techniques_for(const BigNum& p) {
  std::vector<Technique> techniques = {{}, {.karatsuba = true}};
  if (is_pseudo_mersenne(p)) techniques.push_back({.folding = true});
  for (const CpuPaths paths : test::paths_for("oef36-30")) {
    VectorKernels* vectors = trace::choose_backend(test::named("oef36-30"), paths).vectors;
    if (vectors != nullptr && fits_vectors(p)) techniques.push_back({.vector = vectors});
  }
  return techniques;
}

void check_operations(const Ring& ring, const std::vector<Technique>& techniques,
                      const Polynomial& x, const Polynomial& y, const Polynomial& z) {
  const BigNum minus = -BigNum(1);
  const Polynomial xz = ring.times(x, z);
  const std::vector<Bytes> expected = {
      ring.bytes(Ring::plus(x, y)),
      ring.bytes(Ring::plus(x, y, minus)),
      ring.bytes(ring.conjugate(x)),
      ring.bytes(xz),
      ring.bytes(Ring::plus(ring.times(x, x), ring.conjugate(x), minus * 2)),
      ring.bytes(Ring::plus(Ring::plus(xz, ring.times(y, ring.conjugate(z)), minus), x)),
      ring.bytes(Ring::plus(y, y, 62))};
  for (const Technique technique : techniques) {
    CAPTURE(ring.p, ring.m, ring.w, technique.vector != nullptr, technique.karatsuba,
            technique.folding);
    const Field f = ring.field(technique);
    const Trace a(*f, ring.bytes(x));
    const Trace b(*f, ring.bytes(y));
    const Trace c(*f, ring.bytes(z));
    const std::size_t words = Arithmetic(ring.p, ring.m, ring.w, technique).words();
    std::vector<Bytes> results;
    for (const Trace& result :
         {a + b, a - b, ~a, a * c, twice(a), cross(a, b, c, a), a.integer(63) * b}) {
      results.push_back(result.bytes());
      // An element has one form only.
      REQUIRE(
          std::equal(result.words(), result.words() + words, Trace(*f, results.back()).words()));
    }
    REQUIRE(results == expected);
  }
}

// What is multiplied is xR, so the greatest operand is -1/R for each R in use, and not only -1.
void check_ring(const Ring& ring, const std::vector<Technique>& techniques, test::Random& random) {
  const std::size_t n = 2 * ring.m;
  const auto draw = [&] {
    Polynomial x;
    for (std::size_t i = 0; i < n; ++i) x.push_back(random.carry_heavy_below(ring.p));
    return x;
  };
  check_operations(ring, techniques, draw(), draw(), draw());
  const Polynomial top(n, ring.p - 1);
  check_operations(ring, techniques, top, top, top);
  for (const Technique technique : techniques) {
    const Arithmetic arithmetic(ring.p, ring.m, ring.w, technique);
    const Shape& shape = arithmetic.shape();
    const BigNum r = power_of_two(technique.folding ? 0 : shape.limbs * shape.limb_bits);
    const Polynomial greatest(n, -r.inverse_mod(ring.p).value() % ring.p);
    check_operations(ring, {technique}, greatest, Polynomial(n), greatest);
    check_operations(ring, {technique}, Polynomial(n), greatest, greatest);
    // A factor of the cross product reaches 2p: x + y, or x_(k-i) - x_-i + y_i - y_(k+i).
    Polynomial stripes = greatest;
    for (std::size_t i = 0; ring.w.is_zero() && i < n; i += 2) stripes[i] = 0;
    check_operations(ring, {technique}, stripes, stripes, ring.w.is_zero() ? stripes : greatest);
  }
}

TEST_CASE("GF(p^2m) agrees with schoolbook for every m") {
  test::Random random(1);
  for (std::size_t m = 1; m <= kMaxExtension; ++m) {
    const std::size_t most = std::min<std::size_t>(kMaxFieldBits / (2 * m), 1024);
    for (const BigNum& p : {BigNum(3), power_of_two(30) + 3, power_of_two(45) - 55,
                            power_of_two(97) - 141, power_of_two(most) - 105}) {
      for (const BigNum& w :
           {BigNum(0), m % 2 == 0 ? std::min(p - 1, BigNum(kMaxSmallW)) : p - 2}) {
        check_ring({p, m, w}, techniques_for(p), random);
      }
    }
  }
}

TEST_CASE("GF(p^2m) agrees with schoolbook at both ends of every limb count") {
  test::Random random(2);
  std::vector<std::size_t> ends = {45, 97, 149};
  for (const std::size_t limbs : kPortableLimbCounts) {
    if (limbs < kMaxLimbs) ends.push_back(limbs * kPortableLimbBits - kPortableSpareBits);
  }
  for (const std::size_t bits : ends) {
    const BigNum general = random.below(power_of_two(bits - 2)) * 2 + 1 + power_of_two(bits - 1);
    for (const BigNum& p : {power_of_two(bits) - 1, power_of_two(bits) + 1, general}) {
      const std::size_t m = std::min<std::size_t>(kMaxFieldBits / (2 * p.bits()), 5);
      for (const BigNum& w : {BigNum(0), BigNum(kMaxSmallW), BigNum(kMaxSmallW + 1), p - 1}) {
        check_ring({p, m, w}, techniques_for(p), random);
      }
    }
  }
}

TEST_CASE("the vector kernels of GF(p^2m) agree with schoolbook on the twin") {
  test::Random random(3);
  const BigNum one_limb = power_of_two(45) - 55;
  const BigNum two_limbs = power_of_two(97) - 141;
  for (const Ring& ring : {Ring{two_limbs, 3, 0}, Ring{two_limbs, 4, 2}, Ring{one_limb, 4, 0},
                           Ring{one_limb, 7, one_limb - 1}, Ring{one_limb, 11, 0}}) {
    check_ring(ring, {{.vector = test::twin_extension_kernels}}, random);
  }
}

// Feeds the reduction the integer t, which may be negative.
template <std::size_t L>
BigNum reduce(const Shape& shape, BigNum t) {
  const BigNum radix = power_of_two(shape.limb_bits);
  typename Coefficients<L>::Product columns;
  for (Wide& column : columns) {
    const BigNum part = &column == &columns.back() ? t % power_of_two(128) : t % radix;
    column = (Wide{(part >> kWordBits).low_word()} << kWordBits) | part.low_word();
    t = t / radix;
  }
  const Factor<L> limbs = Coefficients<L>(shape).reduce(columns);
  BigNum value;
  for (std::size_t i = L; i-- > 0;) value = value * radix + limbs[i];
  return value;
}

TEST_CASE("folding reduces its extremes for both signs of c") {
  test::Random random(4);
  for (std::size_t n = 3; n < 157; ++n) {
    const BigNum greatest_c = power_of_two(std::min<std::size_t>(n / 2, 24)) - 1;
    for (const BigNum& c : {BigNum(1), -BigNum(1), greatest_c, -greatest_c}) {
      const BigNum p = power_of_two(n) + c;
      REQUIRE(is_pseudo_mersenne(p));
      const Arithmetic arithmetic(p, 1, 0, {.folding = true});
      const Shape& shape = arithmetic.shape();
      const BigNum bound = (p * p << 10) - 1;
      const auto fold = shape.limbs == 1 ? reduce<1> : shape.limbs == 2 ? reduce<2> : reduce<3>;
      for (const BigNum& t : {BigNum(0), BigNum(1), p - 1, p, power_of_two(n), (p - 1) * (p - 1),
                              p * p, power_of_two(bound.bits() - 1) - 1, bound - p + 1, bound,
                              random.carry_heavy_below(bound)}) {
        CAPTURE(p, t);
        REQUIRE(fold(shape, t) == t % p);
        REQUIRE(fold(shape, -t) == -t % p);
      }
    }
  }
  CHECK_FALSE(is_pseudo_mersenne(power_of_two(30) + power_of_two(15) + 1));
  CHECK_FALSE(is_pseudo_mersenne(power_of_two(100) - power_of_two(24) - 1));
}

TEST_CASE("a multiplication takes the products of Han et al., Table 2") {
  for (const auto& [m, products] : {std::pair{1U, 3U}, {2, 9}, {3, 18}, {6, 54}, {11, 147}}) {
    for (const bool karatsuba : {true, false}) {
      const Field f = Ring{65519, m, 0}.field({.karatsuba = karatsuba});
      const Counts before = tally;
      const Trace x = Trace(*f).integer(2);
      CHECK((x * x.integer(3)).bytes() == x.integer(6).bytes());
      CHECK(tally.products - before.products == (karatsuba ? products : 4 * m * m));
      CHECK(tally.reductions - before.reductions == 2 * m);
    }
  }
}

TEST_CASE("xz - yz' takes the products of Han et al., Lemma 3") {
  for (std::size_t m = 1; m <= kMaxExtension; ++m) {
    for (const Word w : {0, 2}) {
      const Field f = Ring{65519, m, w}.field({});
      const Trace x = Trace(*f).integer(2);
      const Counts before = tally;
      cross(x, x, x, x);
      CHECK(tally.products - before.products == 4 * m * m);
      CHECK(tally.reductions - before.reductions == 2 * m);
    }
  }
}

TEST_CASE("elements of GF(p^2m) have inverses") {
  for (const GroupSpec& spec : test::named(&trace::kFamily)) {
    if (spec.m == 1) continue;
    for (const Technique technique : techniques_for(spec.p)) {
      const Field f = Ring{spec.p, spec.m, spec.binomial}.field(technique);
      const Trace x(*f, spec.g);
      CHECK((x * inverse(x)).bytes() == x.integer(1).bytes());
      CHECK(is_zero_var(inverse(x.integer(0))));
      CHECK_FALSE(is_zero_var(x));
    }
  }
}

}  // namespace
}  // namespace xtr::extension
