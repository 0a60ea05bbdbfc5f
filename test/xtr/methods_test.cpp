#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"
#include "xtr/reference.hpp"

namespace xtr::trace {
namespace {

std::vector<GroupSpec> named_with_m_1() {
  std::vector<GroupSpec> specs = test::named(&trace::kFamily);
  std::erase_if(specs, [](const GroupSpec& spec) { return spec.m != 1; });
  return specs;
}

// The verifier has rules of its own on lanes, which no method's name selects.
void check_verifier(const KeyGroup& group, const BigNum& k, const std::vector<BigNum>& a,
                    const std::vector<BigNum>& b) {
  const BigNum& q = group.spec().q;
  std::vector<BigNum> sums;
  for (std::size_t i = 0; i < a.size(); ++i) sums.push_back(a[i] + b[i] * k);
  const auto ladder = group.prepare(group.generator(), {.method = "ladder"});
  const auto verifier =
      group.prepare_verifier_var(ladder.public_values(test::exponents({k}, q))[0]);
  REQUIRE(verifier.raise_var(test::exponents(a, q), test::exponents(b, q)) ==
          ladder.raise(test::exponents(sums, q)));
}

TEST_CASE("every method gives the known powers of the named groups with m = 1") {
  for (const GroupSpec& spec : named_with_m_1()) {
    for (const CpuPaths paths : test::paths_for(spec)) {
      const KeyGroupPtr group = test::key_group(spec, paths);
      group->check_element(spec.g);
      test::check_known_powers(*group);
    }
  }
}

TEST_CASE("every method gives the known powers on the twin of the lanes") {
  for (const std::string_view name : {"xtr-170", "xtr-672"}) {
    const GroupSpec spec = test::named(name);
    test::check_known_powers(*test::group_on(spec, test::twin_backend(spec)));
  }
}

TEST_CASE("every method agrees with the ladder on edge cases at full size") {
  for (const std::string_view name : {"xtr-170", "oef6-174", "xtr-672"}) {
    const GroupSpec spec = test::named(name);
    test::check_methods_agree(*test::key_group(spec, {}), 4);
    test::check_methods_agree(*test::key_group(spec, usable_cpu_paths()), 16);
  }
}

// By Algorithm 3.11 of Lenstra-Verheul.
TEST_CASE("every method agrees with the ladder for the longest q") {
  const BigNum r = power_of_two(kMaxOrderBits / 2) - 1794;
  const BigNum q = r * r - r + 1;
  REQUIRE(q.bits() == kMaxOrderBits);
  test::check_methods_agree(*test::key_group(test::group_of(r + 3433 * q, q), usable_cpu_paths()),
                            1);
}

TEST_CASE("the verifier agrees with the ladder on edge cases at full size") {
  const GroupSpec spec = test::named("xtr-672");
  const BigNum& q = spec.q;
  test::Random random(1);
  const BigNum k = random.below(q);
  const BigNum r = random.below(q / 216);
  const BigNum s = random.below(q / 216);
  for (const KeyGroupPtr& group : test::on_all_backends(spec)) {
    check_verifier(*group, k, {0, 0, r, 1, q - 1, q - 1, r, r * 8, r * 27, -(s * k), r, 1},
                   {0, s, 0, 1, q - 1, 1, r, s * 8, s * 27, s, s, power_of_two(255)});
  }
}

TEST_CASE("the named generators come from their names") {
  for (const GroupSpec& spec : named_with_m_1()) {
    if (!spec.name.starts_with("xtr-")) continue;
    CHECK(find_generator_var(spec, as_bytes(spec.name), usable_cpu_paths()) == spec.g);
  }
}

TEST_CASE("the ladder gives every power, and its successor, in tiny groups") {
  for (const auto& [p, q] : test::kTinyGroups) {
    const GroupSpec spec = test::group_of(p, q);
    const test::ReferenceTraces reference(p, spec.g);
    const Exponents all = test::exponents(test::all_below(q), q);
    for (const KeyGroupPtr& group : test::on_all_backends(spec)) {
      const auto values = group->prepare(spec.g, {.method = "ladder"}).public_values(all);
      for (Word k = 0; k < q; ++k) {
        CAPTURE(p, k);
        REQUIRE(values[k].element == reference.trace(k));
        REQUIRE(values[k].next == reference.trace(k + 1));
      }
    }
  }
}

TEST_CASE("every method agrees with the ladder on every exponent and pair of tiny groups") {
  for (const auto& [p, q] : test::kTinyGroups) {
    CAPTURE(p);
    const GroupSpec spec = test::group_of(p, q);
    // p - 1 is an exceptional key, which `exp` must still take.
    for (const KeyGroupPtr& group : test::on_all_backends(spec)) {
      if (q <= 13) {
        test::check_methods_exhaustively(*group, {0, 1, 3, (p - 1) % q, q - 1});
      } else if (q <= 37) {
        test::check_methods_exhaustively(*group, {5});
      } else {
        test::check_methods_exhaustively(*group, {});
      }
    }
  }
  // Large enough for every rule of every chain to apply.
  test::check_methods_exhaustively(*test::key_group(test::group_of(59, 163), usable_cpu_paths()),
                                   {7});
}

TEST_CASE("the verifier agrees with the ladder on every pair of a tiny group") {
  constexpr Word kOrder = 37;
  std::vector<BigNum> a;
  std::vector<BigNum> b;
  for (Word pair = 0; pair < kOrder * kOrder; ++pair) {
    a.emplace_back(pair / kOrder);
    b.emplace_back(pair % kOrder);
  }
  for (const KeyGroupPtr& group : test::on_all_backends(test::group_of(11, kOrder))) {
    check_verifier(*group, 5, a, b);
  }
}

}  // namespace
}  // namespace xtr::trace
