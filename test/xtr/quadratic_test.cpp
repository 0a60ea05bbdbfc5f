#include "xtr/quadratic.hpp"

#include "support/catch.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "xtr/chain.hpp"
#include "xtr/ladder.hpp"
#include "xtr/reference.hpp"

namespace xtr::trace {
namespace {

// The field of any size, on bytes, so that the tests need not be templates.
struct Operations {
  // x + y, x - y, xy, twice(x), cross(x, y, z, w) and 1/x.
  std::vector<Bytes> (*formulas)(const BigNum& p, const ChainState<Bytes>& xyzw);
  Bytes (*imaginary_root)(const BigNum& p, const Bytes& x);
  Triple<Bytes> (*climb)(const BigNum& p, std::optional<LaneKernels> kernels,
                         const ChainState<Bytes>& start_and_c, Word n, std::size_t bits);
  Bytes (*follow)(const BigNum& p, std::optional<LaneKernels> kernels,
                  const ChainState<Bytes>& start, const Chain& chain);
};

template <std::size_t N>
struct OperationsFor {
  using Field = QuadraticField<N>;

  static ChainState<typename Field::Element> decode(const Field& f, const ChainState<Bytes>& all) {
    return {f.decode(all[0]), f.decode(all[1]), f.decode(all[2]), f.decode(all[3])};
  }

  static std::vector<Bytes> formulas(const BigNum& p, const ChainState<Bytes>& xyzw) {
    const Field f(p);
    const auto [x, y, z, w] = decode(f, xyzw);
    std::vector<Bytes> results;
    for (const auto& result : {f.add(x, y), f.subtract(x, y), f.multiply(x, y), f.twice(x),
                               f.cross(x, y, z, w), f.invert(x)}) {
      results.push_back(f.encode(result));
    }
    return results;
  }

  static Bytes imaginary_root(const BigNum& p, const Bytes& x) {
    const Field f(p);
    return f.encode(f.imaginary_root_var(f.decode(x), p));
  }

  static Triple<Bytes> climb(const BigNum& p, std::optional<LaneKernels> kernels,
                             const ChainState<Bytes>& start_and_c, Word n, std::size_t bits) {
    const Field f(p, kernels);
    const auto [x, y, z, c] = decode(f, start_and_c);
    const auto s = trace::climb(f, c, {x, y, z}, WordView(&n, 1), bits);
    return {f.encode(s.previous), f.encode(s.middle), f.encode(s.next)};
  }

  static Bytes follow(const BigNum& p, std::optional<LaneKernels> kernels,
                      const ChainState<Bytes>& start, const Chain& chain) {
    const Field f(p, kernels);
    return f.encode(follow_var(f, decode(f, start), chain));
  }
};

Operations operations_for(const BigNum& p) {
  return with_limbs_for(p.bits(), []<std::size_t N>() {
    using For = OperationsFor<N>;
    return Operations{For::formulas, For::imaginary_root, For::climb, For::follow};
  });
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
      ChainState<Bytes> in;
      for (Bytes& bytes : in) bytes = heavy_element(p, random);
      CAPTURE(p, in);
      const std::vector<Bytes> out = operations_for(p).formulas(p, in);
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
    const auto root = f.decode(operations_for(p).imaginary_root(p, f.encode(nonsquare)));
    CHECK(f.multiply(root, root) == nonsquare);
  }
}

TEST_CASE("the ladder and the chains give the true traces at both ends of every size") {
  test::Random random(3);
  for (const BigNum& p : test::edge_primes()) {
    const Bytes c = heavy_element(p, random);
    const Word n = random.word() >> 52 | 1;
    const test::ReferenceTraces traces(p, c);
    const ChainState<Bytes> small = {traces.trace(0), c, traces.trace(2), traces.trace(3)};
    const std::array expected = {traces.trace(n - 1), traces.trace(n), traces.trace(n + 1)};
    for (const auto& kernels : test::all_kernels(p)) {
      CAPTURE(p, c, n);
      const Operations f = operations_for(p);
      const Triple<Bytes> s = f.climb(p, kernels, {small[0], c, small[2], c}, n, 12);
      CHECK(std::array{s.previous, s.middle, s.next} == expected);
      CHECK(f.follow(p, kernels, {small[3], c, small[2], c},
                     Chain(n / 3, n % 3, Rules::standard)) == expected[1]);
    }
  }
}

// The formulas are polynomials, so the lanes must agree with the portable path on any state. The
// lanes hold xR mod p, so the extremes are 0 and -1/R.
TEST_CASE("the lanes stay within their bounds from every corner of the state") {
  for (const BigNum& p : test::edge_primes()) {
    // One prime to a boundary: the greatest, which leaves the least room.
    if (p % 4 != 3 || !p.bit(p.bits() - 2) || p.bits() > 700) continue;
    const BigNum top = p - *power_of_two(LaneModulus(p).limbs * kLaneLimbBits).inverse_mod(p);
    const Operations f = operations_for(p);
    const Chain chains[] = {{1, 9, Rules::extended}, {29, 3, Rules::parallel}};
    const auto all = test::all_kernels(p);
    for (Word corner = 0; corner < 256; ++corner) {
      CAPTURE(p, corner);
      const auto coordinate = [&](std::size_t i) { return (corner >> i & 1) * top; };
      ChainState<Bytes> state;
      for (std::size_t i = 0; i < state.size(); ++i) {
        state[i] = test::element(p, coordinate(2 * i), coordinate(2 * i + 1));
      }
      const auto results = [&](const std::optional<LaneKernels>& kernels) {
        const Triple<Bytes> s = f.climb(p, kernels, state, corner % 7, 3);
        return std::array{s.previous, s.middle, s.next,
                          f.follow(p, kernels, state, chains[corner % 3 % 2])};
      };
      // The real lanes if there are any, and else the twin.
      REQUIRE(results(all.back()) == results(std::nullopt));
    }
  }
}

}  // namespace
}  // namespace xtr::trace
