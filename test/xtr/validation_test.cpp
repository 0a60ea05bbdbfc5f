#include <iostream>

#include "core/hex.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"
#include "xtr/reference.hpp"

namespace xtr::trace {
namespace {

bool refuses(const KeyGroup& group, const PublicValue& value, std::string_view cause = {}) {
  return test::fails(Status::invalid, cause, [&] { group.check_public(value); });
}

PublicValue public_value(const KeyGroup& group, const BigNum& k) {
  return group.prepare(group.generator()).public_values(test::exponents({k}, group.spec().q))[0];
}

bool allows(const KeyGroup& group, const BigNum& k) {
  return group.allows_secret(group.scalars()->reduce(k.to_bytes())).declassify();
}

std::vector<Bytes> all_elements(Word p) {
  std::vector<Bytes> all;
  for (Word x = 0; x < p * p; ++x) all.push_back(test::element(p, x / p, x % p));
  return all;
}

TEST_CASE("a bad element is refused with its cause, in either half of a key") {
  const GroupSpec spec = test::named("xtr-170");
  const BigNum& p = spec.p;
  for (const KeyGroupPtr& group : test::on_all_backends(spec)) {
    const PublicValue key = public_value(*group, 12345);
    CHECK_NOTHROW(group->check_public(key));
    CHECK_NOTHROW(group->check_public({key.element}));
    // Each of these but the identity stands for the good element, so no later check catches it.
    const auto check_encodings = [&](const Bytes& good, auto in_key) {
      const BigNum x1 = BigNum::from_bytes(ByteView(good).first(p.bytes()));
      const BigNum x2 = BigNum::from_bytes(ByteView(good).last(p.bytes()));
      Bytes twice = good;
      append(twice, good);
      CHECK(refuses(*group, in_key(twice), "wrong length"));
      CHECK(refuses(*group, in_key(Bytes(good.begin() + 1, good.end())), "wrong length"));
      CHECK(refuses(*group, in_key(test::element(p, x1 + p, x2)), "not reduced"));
      CHECK(refuses(*group, in_key(test::element(p, x1, x2 + p)), "not reduced"));
      CHECK(refuses(*group, in_key(test::element(p, p, 1)), "not reduced"));
      CHECK(refuses(*group, in_key(test::element(p, p - 3, p - 3)), "identity"));
    };
    check_encodings(key.element, [](Bytes bad) { return PublicValue{std::move(bad)}; });
    check_encodings(key.next, [&](Bytes bad) { return PublicValue{key.element, std::move(bad)}; });
    CHECK(refuses(*group, {}, "wrong length"));
    CHECK(refuses(*group, {test::element(p, 0, 0)}, "order q"));  // Of order 3.
    CHECK(refuses(*group, {test::element(p, 1, 2)}, "order q"));
    CHECK(refuses(*group, {key.element, public_value(*group, 12346).next}, "not consistent"));
    CHECK(refuses(*group, {key.element, public_value(*group, 12344).element}, "not consistent"));
  }
}

TEST_CASE("the exceptional keys are never made, and are refused") {
  const GroupSpec spec = test::named("xtr-672");
  const KeyGroupPtr group = test::key_group(spec, usable_cpu_paths());
  for (const BigNum& k : {(spec.p - 1) % spec.q, -spec.p % spec.q}) {
    CHECK_FALSE(allows(*group, k));
    CHECK(allows(*group, k + 1));
    CHECK(refuses(*group, public_value(*group, k), "do not determine"));
    CHECK_NOTHROW(group->check_public(public_value(*group, k + 1)));
  }
  CHECK_FALSE(allows(*group, spec.q - 1));
  CHECK(refuses(*group, public_value(*group, spec.q - 1), "identity"));
}

TEST_CASE("in a tiny field, the keys that pass are exactly those of the secrets allowed") {
  for (const auto& [p, q] : {test::kTinyGroups[0], test::kTinyGroups[1], test::kTinyGroups[2]}) {
    const GroupSpec spec = test::group_of(p, q);
    const test::ReferenceTraces traces(p, spec.g);
    for (const KeyGroupPtr& group : test::on_all_backends(spec)) {
      std::vector<std::array<Bytes, 2>> expected;
      for (Word k = 1; k < q; ++k) {
        if (allows(*group, k)) expected.push_back({traces.trace(k), traces.trace(k + 1)});
      }
      std::sort(expected.begin(), expected.end());
      std::vector<std::array<Bytes, 2>> passed;
      for (const Bytes& y : all_elements(p)) {
        if (refuses(*group, {y})) continue;
        for (const Bytes& z : all_elements(p)) {
          if (!refuses(*group, {y, z})) passed.push_back({y, z});
        }
      }
      CHECK(passed.size() == q - 4);
      CHECK(passed == expected);
    }
  }
}

// Against c_q = 3 by the reference.
TEST_CASE("in tiny fields, the elements that pass are exactly those with c_q = 3") {
  for (const auto& [p, q] : std::span(test::kTinyGroups).first(6)) {
    const std::vector<KeyGroupPtr> groups = test::on_all_backends(test::group_of(p, q));
    const Bytes three = test::element(p, p - 3, p - 3);
    for (const Bytes& c : all_elements(p)) {
      const bool is_good = c != three && test::ReferenceTraces(p, c).trace(q) == three;
      for (const KeyGroupPtr& group : groups) {
        if (refuses(*group, {c}) == is_good) FAIL("p = " << p << " on " << to_hex(c));
      }
    }
  }
}

// Some of these have c_a = c_b.
TEST_CASE("elements of small order are refused at xtr-672, singly and among good ones") {
  const GroupSpec spec = test::named("xtr-672");
  const BigNum& p = spec.p;
  const Bytes three = test::element(p, p - 3, p - 3);
  const auto power = [&](const Bytes& c, const BigNum& n) {
    const Backend backend = quadratic_backend(spec);
    return ladder(backend, {backend.field(), c}, n.to_words(24), n.bits()).bytes();
  };
  for (const Word order : {5, 19, 95, 157}) {
    // The roots lie either in GF(p^2) or in the group of order p^2 - p + 1.
    const BigNum whole = (p * p - 1) % order == 0 ? p * p - 1 : p * p - p + 1;
    REQUIRE(whole % order == 0);
    Bytes c;
    const auto has_order = [&] {
      const test::ReferenceTraces traces(p, c);
      for (Word n = 1; n < order; ++n) {
        if (order % n == 0 && traces.trace(n) == three) return false;
      }
      return traces.trace(order) == three;
    };
    for (Word seed = 2; c.empty() || !has_order(); ++seed) {
      REQUIRE(seed < 100);
      c = power(test::element(p, seed, 1), whole / order);
    }
    for (const CpuPaths paths : test::paths_for(spec)) {
      const KeyGroupPtr group = test::key_group(spec, paths);
      CAPTURE(order, group->path());
      CHECK(refuses(*group, {c}, "order q"));
      std::vector<PublicValue> values(kLanes, {spec.g});
      values[5] = {c};
      CHECK(group->check_publics(values)[5]);
    }
  }
}

TEST_CASE("many keys are checked and raised as each is alone") {
  for (const GroupSpec& spec : {test::named("xtr-170"), test::named("oef36-30")}) {
    for (const KeyGroupPtr& group :
         spec.m == 1 ? test::on_all_backends(spec) : std::vector{test::key_group(spec, {})}) {
      std::vector<PublicValue> values;
      for (Word k = 0; k < 39; ++k) values.push_back(public_value(*group, 1000 + 3 * k));
      values[2].next.clear();
      values[9].next = values[10].next;
      values[23].element[3] ^= 1;
      values[24] = public_value(*group, -spec.p.pow_mod(spec.m, spec.q) % spec.q);
      std::vector<PublicValue> checked = values;
      const std::vector<std::optional<Failure>> failures = group->check_publics(checked);
      std::vector<Bytes> bases;
      for (std::size_t i = 0; i < values.size(); ++i) {
        REQUIRE(failures[i].has_value() == (i == 9 || i == 23 || i == 24));
        if (failures[i]) continue;
        CHECK(checked[i].derived == group->check_public(values[i]).derived);
        bases.push_back(values[i].element);
      }
      for (const std::size_t count : {std::size_t{1}, bases.size()}) {
        const Exponents secrets = test::Random(1).exponents_below(spec.q, count);
        CHECK(group->raise_each(bases, secrets) == group->KeyGroup::raise_each(bases, secrets));
      }
    }
  }
}

std::string letters_of(const OrderPlan& plan) {
  std::string letters;
  for (const Step step : plan.steps) letters += static_cast<char>('a' + static_cast<int>(step));
  return letters;
}

TEST_CASE("the named groups' chains lead to a and b, and beat a narrow search") {
  for (const GroupSpec& spec : test::named(&kFamily)) {
    for (const Measure measure : {Measure::products, Measure::rounds}) {
      const OrderPlan plan = order_plan_var(spec, measure);
      const OrderPlan narrow = find_order_plan_var(spec, measure, 1);
      BigNum u = 1;
      BigNum v = 1;
      for (const Step step : plan.steps) {
        const Program& program = kPrograms.at(static_cast<std::size_t>(step));
        const auto at = [&](Index x) { return u * x.of_u + v * x.of_v; };
        std::tie(u, v) = std::pair(at(program.new_u), at(program.new_v));
      }
      CHECK(u * u + u * v + v * v == spec.q);
      const BigNum size = spec.p.pow_mod(spec.m, power_of_two(4096));
      CHECK(BigNum::from_words(plan.exception.words()) ==
            gcd(u * u - v * v, (size * size - 1) * (size * size - size + 1)));
      if (spec.m == 1 || measure == Measure::products) {
        CHECK(length_of(plan.steps, measure) < length_of(narrow.steps, measure));
      }
    }
  }
}

// Run by name, it prints the rows of named_chains.hpp.
TEST_CASE("search for chains", "[.]") {
  for (const GroupSpec& spec : test::named(&kFamily)) {
    const OrderPlan serial = find_order_plan_var(spec, Measure::products, 300);
    std::cout << "{" << BigNum::from_words(serial.exception.words()).low_word() << ", \""
              << letters_of(serial) << '"';
    if (spec.m == 1) {
      std::cout << ", \"" << letters_of(find_order_plan_var(spec, Measure::rounds, 300)) << '"';
    }
    std::cout << "},\n";
    CHECK(serial.exception.words().size() == 1);
  }
}

}  // namespace
}  // namespace xtr::trace
