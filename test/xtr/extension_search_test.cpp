#include "xtr/parameters/extension_search.hpp"

#include "support/catch.hpp"
#include "support/vectors.hpp"
#include "xtr/parameters/conditions.hpp"
#include "xtr/parameters/factoring.hpp"

namespace xtr::trace {
namespace {

GroupSpec search(const ExtensionRequest& request) {
  std::size_t last = 0;
  return search_extension_var(request, [&](std::size_t done, std::size_t limit) {
    if (done < last || done > limit) FAIL("progress goes backwards, or past its limit");
    last = done;
  });
}

void check_answer(const ExtensionRequest& request) {
  CAPTURE(request.m, request.p_bits, request.q_bits);
  const GroupSpec spec = search(request);
  CHECK(spec.p.bits() == request.p_bits);
  const BigNum top = power_of_two(request.p_bits);
  const BigNum c = std::min(top - spec.p, spec.p - top / 2);
  CHECK(c * c < spec.p);
  CHECK((spec.p.is_prime() && spec.q.is_prime()));
  CHECK((spec.q.bits() >= request.q_bits && spec.q.bits() <= 1024));
  CHECK(is_irreducible(spec.p, spec.m, spec.binomial));
  CHECK(spec.binomial.is_zero() == BigNum(2 * spec.m + 1).is_prime());
  // p has order 6m mod q.
  for (Word k = 1; k <= 6 * spec.m; ++k)
    CHECK((spec.p.pow_mod(k, spec.q) == 1) == (k == 6 * spec.m));
}

TEST_CASE("cyclotomic values multiply to x^n - 1") {
  CHECK(cyclotomic(6, 11) == 111);
  CHECK(cyclotomic(18, 1) == 1);
  const BigNum x = 1000003;
  BigNum power = x;
  for (std::size_t n = 2; n <= 6 * kMaxExtension; ++n) {
    power = power * x;
    BigNum product = x - 1;
    for (std::size_t d = 2; d <= n; ++d) product = product * (n % d == 0 ? cyclotomic(d, x) : 1);
    REQUIRE(product == power - 1);
  }
}

TEST_CASE("irreducible polynomials are told from reducible ones") {
  const BigNum base = power_of_two(30);
  CHECK(is_irreducible(11, 1, 0));
  CHECK_FALSE(is_irreducible(13, 1, 0));
  CHECK_FALSE(is_irreducible(3, 1, 0));
  CHECK_FALSE(is_irreducible(11, 4, 0));  // 9 is not prime.
  CHECK(is_irreducible(base + 3, 6, 0));
  CHECK_FALSE(is_irreducible(base + 1029, 6, 0));
  CHECK(is_irreducible(base + 1029, 6, 2));
  CHECK(is_irreducible(base + 129, 6, 10));
  CHECK_FALSE(is_irreducible(base + 1029, 6, 4));
  CHECK_FALSE(is_irreducible(base + 1029, 6, 8));
  // The binomials of Han et al., Table 5, with p = 3 mod 4.
  CHECK_FALSE(is_irreducible(base + 3, 6, 2));
  CHECK_FALSE(is_irreducible(base - 513, 6, 3));
  CHECK_FALSE(is_irreducible(17, 3, 3));  // Every residue is a cube.
  CHECK_NOTHROW(is_irreducible(13 * 37, 6, 13));
}

TEST_CASE("the search finds the named groups again from their primes") {
  for (const char* name : {"oef6-174", "oef18-61", "oef36-30b", "oef66-16"}) {
    GroupSpec known = test::named(name);
    known.name.clear();
    known.g.clear();
    CHECK(search({known.m, 0, known.p, 300}) == known);
  }
}

TEST_CASE("the elliptic curve method finds a factor of 40 bits") {
  const BigNum factor = power_of_two(40) - 87;
  const BigNum n = factor * (power_of_two(127) - 1);
  std::size_t curve = 0;
  while (curve < 50 && try_curve_var(n, curve) != factor) ++curve;
  CHECK(curve < 50);
}

TEST_CASE("the search finds a group for every m") {
  for (std::size_t m = 1; m <= kMaxExtension; ++m) check_answer({m, 24, {}, 40});
  check_answer({6, 30, {}, 360});
  check_answer({2, 512, {}, 200});
  check_answer({14, 146, {}, 50});
}

TEST_CASE("an impossible request is refused with its cause") {
  const auto refused = [](std::string_view cause, const ExtensionRequest& request) {
    return test::fails(Status::usage, cause, [&] { search(request); });
  };
  CHECK(refused("m is out of range", {0, 30, {}, 100}));
  CHECK(refused("m is out of range", {15, 30, {}, 100}));
  CHECK(refused("size of p is out of range", {6, 2, {}, 10}));
  CHECK(refused("size of p is out of range", {6, 342, {}, 100}));
  CHECK(refused("size of p is out of range", {6, 0, power_of_two(521) - 1, 100}));
  CHECK(refused("size of q is out of range", {6, 30, {}, 2}));
  CHECK(refused("p is not prime", {6, 0, power_of_two(30) + 1, 100}));
  CHECK(refused("reducible", {2, 0, 11, 3}));
  CHECK(refused("reducible", {1, 0, 13, 3}));
  CHECK(refused("reducible", {7, 4, std::nullopt, 3}));
  CHECK(refused("q is too large", {6, 30, {}, 361}));
  CHECK(refused("q is too large", {2, 1024, {}, 1025}));
  CHECK(refused("no prime q", {2, 0, 7, 10}));
  CHECK(refused("no prime q", {14, 4, {}, 90}));
  CHECK(refused("too hard to split", {14, 146, {}, 160}));
}

}  // namespace
}  // namespace xtr::trace
