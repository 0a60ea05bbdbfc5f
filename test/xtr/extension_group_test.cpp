// Every method of the family over GF(p^6m).
#include <map>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::trace {
namespace {

constexpr const char* kNames[] = {"oef12-88", "oef18-61", "oef36-30", "oef36-30b", "oef66-16"};

GroupSpec with_generator(std::size_t m, const BigNum& p, const BigNum& w, const BigNum& q) {
  GroupSpec spec;
  spec.family = &kFamily;
  spec.m = m;
  spec.p = p;
  spec.binomial = w;
  spec.q = q;
  spec.g = find_generator_var(spec, as_bytes("seed"), usable_cpu_paths());
  return spec;
}

TEST_CASE("every method gives the known powers of the named groups with m > 1") {
  for (const char* name : kNames) {
    for (const CpuPaths cpu : test::paths_for("oef36-30")) {
      const KeyGroupPtr group = test::key_group(test::named(name), cpu);
      test::check_known_powers(*group);
      test::check_methods_agree(*group, 2);
      CHECK(test::fails(Status::usage, "frobenius",
                        [&] { group->prepare_var(group->generator(), {.method = "frobenius"}); }));
    }
  }
}

TEST_CASE("Karatsuba's and Montgomery's methods give the known powers too") {
  for (const char* name : {"oef6-174", "oef18-61", "oef36-30b", "oef66-16"}) {
    const GroupSpec spec = test::named(name);
    test::check_known_powers(*test::group_on(spec, extension_backend(spec, {.karatsuba = true})));
  }
}

TEST_CASE("the benchmark gets a multiplication by each technique") {
  for (const CpuPaths cpu : test::paths_for("oef36-30")) {
    std::map<std::string_view, std::size_t> products;
    for (const Primitive& primitive : test::key_group(test::named("oef36-30"), cpu)->primitives()) {
      const Counts before = tally;
      primitive.run(10);
      products[primitive.name] = tally.products - before.products;
    }
    CHECK(products["schoolbook"] == 1440);
    CHECK(products["karatsuba"] == 540);
    CHECK(products.contains("vector-schoolbook") == (cpu != CpuPaths()));
  }
}

TEST_CASE("keys over GF(p^6m) are validated") {
  for (const char* name : kNames) {
    for (const CpuPaths cpu : test::paths_for("oef36-30")) {
      const KeyGroupPtr group = test::key_group(test::named(name), cpu);
      const std::vector<PublicValue> keys =
          group->prepare(group->generator())
              .public_values(test::Random(1).exponents_below(group->spec().q, 2));
      CHECK_NOTHROW(group->check_public(keys[0]));
      CHECK(test::fails(Status::invalid, "not consistent", [&] {
        group->check_public({keys[0].element, keys[1].next});
      }));
      Bytes damaged = keys[0].element;
      damaged.back() ^= 1;
      CHECK(test::fails(Status::invalid, "order q", [&] { group->check_element(damaged); }));
      std::fill_n(damaged.rbegin(), group->spec().p.bytes(), 0xff);
      CHECK(test::fails(Status::invalid, "not reduced", [&] { group->check_element(damaged); }));
    }
  }
}

TEST_CASE("every method is right for every exponent of tiny groups over GF(p^6m)") {
  for (const GroupSpec& spec :
       {with_generator(2, 7, 0, 13), with_generator(2, 41, 3, 13), with_generator(2, 41, 38, 13),
        with_generator(3, 3, 0, 19), with_generator(6, 19, 0, 37)}) {
    for (const CpuPaths cpu : test::paths_for("oef36-30")) {
      CAPTURE(spec.m, spec.p, spec.binomial);
      const KeyGroupPtr group = test::key_group(spec, cpu);
      group->check_element(spec.g);
      test::check_methods_exhaustively(*group, {0, 1, 2, 5, spec.q.low_word() - 1});
    }
  }
}

TEST_CASE("every method agrees where elements are large") {
  for (const GroupSpec& spec : {with_generator(14, power_of_two(50) + 873, 0, 6133),
                                with_generator(4, power_of_two(100) + 1813, 2, 7681),
                                with_generator(2, power_of_two(400) + 17457, 0, 6781)}) {
    for (const CpuPaths cpu : test::paths_for("oef36-30")) {
      const KeyGroupPtr group = test::key_group(spec, cpu);
      group->check_element(spec.g);
      test::check_methods_agree(*group, 2);
    }
  }
}

}  // namespace
}  // namespace xtr::trace
