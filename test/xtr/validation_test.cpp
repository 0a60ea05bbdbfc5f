#include "support/catch.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"
#include "xtr/fields/quadratic.hpp"
#include "xtr/powers/triple.hpp"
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

TEST_CASE("for p = 5 and 11, exactly q triples are consistent and have c_q = 3") {
  for (const auto& [p, q] : {test::kTinyGroups[0], test::kTinyGroups[1]}) {
    const GroupSpec spec = test::group_of(p, q);
    const KeyGroupPtr group = test::key_group(spec, {});
    const test::ReferenceTraces traces(p, spec.g);
    std::vector<std::array<Bytes, 3>> expected;
    for (Word k = q; k < 2 * q; ++k) {
      expected.push_back({traces.trace(k), traces.trace(k - 1), traces.trace(k + 1)});
    }
    std::sort(expected.begin(), expected.end());

    const auto f = QuadraticField::make(p);
    const Trace c(*f, spec.g);
    const std::vector<Bytes> all = all_elements(p);
    std::vector<std::array<Bytes, 3>> passed;
    for (const Bytes& y : all) {
      if (!group->is_identity_var(y) && refuses(*group, {y})) continue;
      for (const Bytes& x : all) {
        for (const Bytes& z : all) {
          if (is_consistent_var(c, {{*f, x}, {*f, y}, {*f, z}})) {
            passed.push_back({y, x, z});
          }
        }
      }
    }
    CHECK(passed.size() == q);
    CHECK(passed == expected);
    CHECK_FALSE(is_consistent_var(c, {c.integer(0), c.integer(0), c.integer(0)}));
  }
}

}  // namespace
}  // namespace xtr::trace
