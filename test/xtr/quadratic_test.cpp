#include "xtr/fields/quadratic.hpp"

#include "support/catch.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "xtr/lanes/kernels.hpp"
#include "xtr/powers/walk.hpp"
#include "xtr/reference.hpp"

namespace xtr::trace {
namespace {

using Four = std::array<Bytes, 4>;

ChainState decoded(const TraceField& f, const Four& all) {
  return {Trace(f, all[0]), Trace(f, all[1]), Trace(f, all[2]), Trace(f, all[3])};
}

std::array<Bytes, 3> climbed(const Backend& backend, const Four& start_and_c, Word n,
                             std::size_t bits) {
  const auto [x, y, z, c] = decoded(backend.field(), start_and_c);
  const Triple<Trace> s = climb(backend, c, {x, y, z}, WordView(&n, 1), bits);
  return {s.previous.bytes(), s.middle.bytes(), s.next.bytes()};
}

Bytes followed(const Backend& backend, const Four& start, const Chain& chain) {
  return follow_var(backend, decoded(backend.field(), start), chain).bytes();
}

Bytes heavy_element(const BigNum& p, test::Random& random) {
  const BigNum x1 = random.carry_heavy_below(p);
  return test::element(p, x1, random.carry_heavy_below(p));
}

TEST_CASE("GF(p^2) agrees with BIGNUM at both ends of every size") {
  test::Random random(1);
  for (const BigNum& p : test::edge_primes()) {
    const test::ReferenceField f(p);
    for (int i = 0; i < 4; ++i) {
      Four in;
      for (Bytes& bytes : in) bytes = heavy_element(p, random);
      CAPTURE(p, in);
      const auto own = QuadraticField::make(p);
      const auto [a, b, c, d] = decoded(*own, in);
      std::vector<Bytes> out;
      for (const Trace& result : {a + b, a - b, a * b, twice(a), cross(a, b, c, d), inverse(a)})
        out.push_back(result.bytes());
      const auto [x, y, z, w] =
          std::array{f.decode(in[0]), f.decode(in[1]), f.decode(in[2]), f.decode(in[3])};
      CHECK(out[0] == f.encode(f.add(x, y)));
      CHECK(out[1] == f.encode(f.subtract(x, y)));
      CHECK(out[2] == f.encode(f.multiply(x, y)));
      CHECK(out[3] == f.encode(f.subtract(f.multiply(x, x), f.conjugate(f.add(x, x)))));
      CHECK(out[4] ==
            f.encode(f.add(f.subtract(f.multiply(x, z), f.multiply(y, f.conjugate(z))), w)));
      CHECK(f.multiply(x, f.multiply(x, f.decode(out[5]))) == x);
    }
  }
}

// 257 and 65537 take Tonelli-Shanks through many rounds.
TEST_CASE("a non-square of GF(p) gets its root in GF(p^2), for p = 1 and 3 mod 4") {
  test::Random random(2);
  std::vector<BigNum> primes = test::edge_primes();
  std::erase_if(primes, [](const BigNum& p) { return p.bits() > 700; });
  primes.insert(primes.end(), {17, 257, 65537});
  for (const BigNum& p : primes) {
    CAPTURE(p);
    const test::ReferenceField f(p);
    const BigNum r = random.below(p - 1) + 1;
    const test::ReferenceField::Element nonsquare = {-(3 * r * r) % p, 0};
    const auto own = QuadraticField::make(p);
    const auto root = f.decode(imaginary_root_var(Trace(*own, f.encode(nonsquare)), p).bytes());
    CHECK(f.multiply(root, root) == nonsquare);
  }
}

TEST_CASE("the ladder and the chains give the true traces at both ends of every size") {
  test::Random random(3);
  for (const BigNum& p : test::edge_primes()) {
    const Bytes c = heavy_element(p, random);
    const Word n = random.word() >> 52 | 1;
    const test::ReferenceTraces traces(p, c);
    const Four small = {traces.trace(0), c, traces.trace(2), traces.trace(3)};
    const std::array expected = {traces.trace(n - 1), traces.trace(n), traces.trace(n + 1)};
    for (const Backend& backend : test::all_backends(p)) {
      CAPTURE(p, c, n, backend.path);
      CHECK(climbed(backend, {small[0], c, small[2], c}, n, 12) == expected);
      CHECK(followed(backend, {small[3], c, small[2], c}, Chain(n / 3, n % 3, Rules::standard)) ==
            expected[1]);
    }
  }
}

// The formulas are polynomials, so the lanes must agree with the portable path on any state. The
// lanes hold xR mod p, so the extremes are 0 and -1/R.
TEST_CASE("the lanes stay within their bounds from every corner of the state") {
  for (const BigNum& p : test::edge_primes()) {
    // One prime to a boundary: the greatest, which leaves the least room.
    if (p % 4 != 3 || !p.bit(p.bits() - 2) || p.bits() > 700) continue;
    const std::vector<Backend> all = test::all_backends(p);
    const Backend& lanes = all.back();  // The real ones if there are any, and else the twin.
    const BigNum top =
        p - power_of_two(lanes.modulus->limbs * lanes.modulus->limb_bits).inverse_mod(p).value();
    const Chain chains[] = {{1, 9, Rules::extended}, {29, 3, Rules::parallel}};
    for (Word corner = 0; corner < 256; ++corner) {
      CAPTURE(p, corner);
      const auto coordinate = [&](std::size_t i) { return (corner >> i & 1) * top; };
      Four state;
      for (std::size_t i = 0; i < state.size(); ++i) {
        state[i] = test::element(p, coordinate(2 * i), coordinate(2 * i + 1));
      }
      const Chain& chain = chains[corner % 3 % 2];
      REQUIRE(climbed(lanes, state, corner % 7, 3) == climbed(all[0], state, corner % 7, 3));
      REQUIRE(followed(lanes, state, chain) == followed(all[0], state, chain));
    }
  }
}

}  // namespace
}  // namespace xtr::trace
