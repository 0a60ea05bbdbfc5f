#include <map>

#include "core/ledger.hpp"
#include "ecc2/family.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

TEST_CASE("every method gives the known multiples on every curve and path") {
  REQUIRE(test::named(&ecc2::kFamily).size() == 13);
  for (const CpuPaths paths : test::paths_for("sect163k1")) {
    CAPTURE(describe(paths));
    for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
      test::check_known_powers(*test::key_group(spec, paths));
    }
  }
}

TEST_CASE("the methods agree on edge cases and random exponents") {
  for (const CpuPaths paths : test::paths_for("sect163k1")) {
    CAPTURE(describe(paths));
    for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
      if (spec.polynomial[0] < 400) test::check_methods_agree(*test::key_group(spec, paths), 4);
    }
  }
}

TEST_CASE("0, 1 and q - 1 give the identity, the base and its negative") {
  for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
    Exponents edges(spec.q.bits());
    for (const BigNum& k : {BigNum(0), BigNum(1), spec.q - 1}) edges.add_var(k);
    Bytes negative = spec.g;
    const std::size_t size = spec.g.size() / 2;
    for (std::size_t i = 1; i <= size; ++i) negative[size + i] ^= negative[i];

    for (const CpuPaths paths : test::paths_for("sect163k1")) {
      CAPTURE(spec.name, describe(paths));
      const KeyGroupPtr group = test::key_group(spec, paths);
      const std::vector<Bytes> points = group->prepare(spec.g, {.method = "ladder"}).raise(edges);
      CHECK(points == std::vector{Bytes{0}, spec.g, negative});
      CHECK(group->is_identity_var(points[0]));
      CHECK_FALSE(group->is_identity_var(points[1]));
    }
  }
}

TEST_CASE("the widest tables serve any base, and a verifier") {
  for (const CpuPaths paths : test::paths_for("sect163k1")) {
    CAPTURE(describe(paths));
    const KeyGroupPtr group = test::key_group(test::named("sect233r1"), paths);
    test::Random random(1);
    const Exponents a = random.exponents_below(group->spec().q, 19);
    const Exponents b = random.exponents_below(group->spec().q, 19);
    const Bytes y = group->prepare(group->generator()).raise(b)[0];

    const auto table = group->prepare(y, {.count = kManyItems});
    const auto ladder = group->prepare(y);
    CHECK(table.method() == "table");
    CHECK(ladder.method() == "ladder");
    CHECK(table.raise(a) == ladder.raise(a));

    const auto tables = group->prepare_verifier_var({y}, {.count = kManyItems});
    const auto single = group->prepare_verifier_var({y});
    CHECK(tables.method() == "tables");
    CHECK(single.method() == (paths.has(CpuPath::vpclmul) ? "two-ladders" : "interleaved"));
    CHECK(tables.raise_var(a, b) == single.raise_var(a, b));
    CHECK(tables.raise_var(a, b) == group->prepare_pair_var(b[0]).raise_var(a, b));
  }
}

Counts counts_of(const std::string& curve, const std::string& method, const Exponents& exponents) {
  const KeyGroupPtr group = test::key_group(test::named(curve), {});
  const auto powers = group->prepare_var(group->generator(), {.method = method});
  take_ledger();
  powers.raise_var(exponents);
  return take_ledger()[Phase::exponentiate];
}

TEST_CASE("the paper's steps take two multiplications and one inversion each") {
  Exponents ones(test::named("schroeppel-155").q.bits());
  ones.add_var(power_of_two(150) - 1);
  const auto steps = [](Word doublings, Word additions) {
    return Counts{.multiplications = 2 * (doublings + additions),
                  .squarings = 2 * doublings + additions,
                  .inversions = doublings + additions};
  };
  CHECK(counts_of("schroeppel-155", "affine", ones) == steps(149, 149));
  CHECK(counts_of("schroeppel-155", "naf", ones) == steps(150, 1));
}

TEST_CASE("a ladder takes one inversion, and a table one for a whole block") {
  const BigNum q = test::named("sect163k1").q;
  const Exponents one = test::Random(1).exponents_below(q, 1);
  // Ten more recover y, and nine are the inversion's.
  CHECK(counts_of("sect163k1", "ladder", one).multiplications == 5 * 163 + 10 + 9);
  CHECK(counts_of("sect163r2", "ladder", one).multiplications == 6 * 163 + 10 + 9);
  CHECK(counts_of("sect163k1", "ladder", one).inversions == 1);
  CHECK(counts_of("sect163k1", "table", test::Random(2).exponents_below(q, 40)).inversions == 1);
}

TEST_CASE("each benchmark row counts its own operations and not its check") {
  const KeyGroupPtr group = test::key_group(test::named("oakley-3"), {});
  std::map<std::string_view, Counts> counts;
  for (const Primitive& primitive : group->primitives()) {
    take_ledger();
    primitive.run(10);
    counts[primitive.name] = take_ledger().total();
  }
  CHECK(counts.at("multiply") == Counts{.multiplications = 10});
  CHECK(counts.at("square") == Counts{.squarings = 10});
  CHECK(counts.at("almost-inverse") == Counts{.inversions = 10});
  CHECK(counts.at("itoh-tsujii") ==
        Counts{.multiplications = 100, .squarings = 1540, .inversions = 10});
}

}  // namespace
}  // namespace xtr::ecc2
