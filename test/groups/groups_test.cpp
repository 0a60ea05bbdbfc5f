#include <nlohmann/json.hpp>

#include "format/group_file.hpp"
#include "groups/named.hpp"
#include "modp/family.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::test {
namespace {

using Json = nlohmann::json;

Json numbers_of(const GroupSpec& spec) { return Json::parse(format::write_group(spec))["group"]; }

GroupSpec derived(const groups::Sizes& sizes, const groups::Derivation& derivation,
                  CpuPaths paths = usable_cpu_paths()) {
  return groups::with_generator_var(groups::find_primes_var(sizes, derivation), derivation.seed,
                                    paths);
}

// Whether the group, once changed, is refused for this cause.
bool refused(std::string_view name, std::string_view cause,
             const std::function<void(GroupSpec&)>& change) {
  GroupSpec spec = named(name);
  spec.name.clear();
  change(spec);
  return fails(Status::invalid, cause, [&] { groups::Registry({}).load(spec); });
}

TEST_CASE("the named groups are those of the vectors, and are valid") {
  CHECK(groups::names().size() == vectors("groups.json").size());
  for (const auto& [name, numbers] : vectors("groups.json").items()) {
    INFO(name);
    GroupSpec spec = named(name);
    CHECK(numbers_of(spec) == numbers);
    CHECK(spec.q.is_prime());
    if (spec.family == &trace::kFamily || spec.family == &modp::kFamily) {
      CHECK_NOTHROW(groups::check_numbers(spec));
    }
    CHECK_NOTHROW(make_group(spec, usable_cpu_paths())->check_element(spec.g));
    spec.name.clear();
    CHECK(groups::identify(spec).name == name);
  }
}

TEST_CASE("a seed gives the known group") {
  for (const Json& known : vectors("seeded-groups.json")) {
    for (const CpuPaths paths : paths_for("xtr-672")) {
      CHECK(numbers_of(derived({&trace::kFamily, known["p_bits"], known["q_bits"]}, {known["seed"]},
                               paths)) == known["group"]);
    }
  }
  for (const char* name : {"xtr-170", "xtr-512", "xtr-672", "modp-1024"}) {
    const GroupSpec spec = named(name);
    CHECK(derived({spec.family, spec.p.bits(), spec.q.bits()}, {name}) == spec);
  }
}

TEST_CASE("a group is held to its seed") {
  const auto check = [](const GroupSpec& spec, const groups::Derivation& derivation) {
    groups::check_derivation_var(spec, derivation, {});
  };
  CHECK_NOTHROW(check(named("xtr-170"), {"xtr-170"}));
  for (const auto search :
       {groups::Search::standard, groups::Search::nice, groups::Search::given}) {
    CHECK(fails(Status::invalid, "seed", [&] { check(named("xtr-170"), {"other", search}); }));
    CHECK(fails(Status::invalid, "seed", [&] { check(named("curve25519"), {"other", search}); }));
  }
}

TEST_CASE("Algorithm 3.11 gives a valid group with a special p") {
  const GroupSpec spec = derived({&trace::kFamily, 600, 240}, {"nice", groups::Search::nice});
  CHECK_NOTHROW(groups::Registry({}).load(spec));
  const BigNum r = spec.p % spec.q;
  CHECK(r * r - r + 1 == spec.q);
  CHECK(spec.p.bits() == 600);
  CHECK(strength_of(spec).weak());
}

TEST_CASE("small sizes give a valid group, or say that there is none") {
  for (const std::size_t q_bits : {3, 5, 6, 7, 8, 12}) {
    const GroupSpec spec = derived({&modp::kFamily, q_bits + 16, q_bits}, {"small"});
    CHECK_NOTHROW(groups::Registry({}).load(spec));
  }
  CHECK(fails(Status::usage, "no group", [] { derived({&trace::kFamily, 3, 3}, {"small"}); }));
  CHECK(fails(Status::usage, "range", [] { derived({&trace::kFamily, 100, 101}, {"small"}); }));
  CHECK(fails(Status::usage, "range", [] { derived({&modp::kFamily, 115, 100}, {"small"}); }));
}

TEST_CASE("each fault in a group's numbers is named") {
  const auto with_p = [](const BigNum& p) {
    return [p](GroupSpec& spec) {
      spec.p = p;
      spec.g.resize((spec.family == &trace::kFamily ? 2 : 1) * p.bytes());
    };
  };
  const GroupSpec xtr = named("xtr-170");
  const GroupSpec modp = named("modp-1024");
  CHECK(refused("curve25519", "only the named", [](GroupSpec& s) { s.a = 6; }));
  CHECK(refused("xtr-170", "q has more", [](GroupSpec& s) { s.q = power_of_two(1024) + 1; }));
  CHECK(refused("xtr-170", "above 3", [](GroupSpec& s) { s.q = 3; }));
  CHECK(refused("xtr-170", "odd prime", with_p(xtr.p + xtr.q * 3)));
  CHECK(refused("xtr-170", "m is not", [](GroupSpec& s) { s.m = 0; }));
  CHECK(refused("xtr-170", "m is not", [](GroupSpec& s) { s.m = 15; }));
  CHECK(refused("xtr-170", "4096 bits", with_p(power_of_two(2048) + 1)));
  CHECK(refused("xtr-170", "g has the wrong length", [](GroupSpec& s) { s.g.pop_back(); }));
  CHECK(refused("xtr-170", "needs m > 1", [](GroupSpec& s) { s.binomial = 2; }));
  CHECK(refused("oef36-30b", "not reduced", [](GroupSpec& s) { s.binomial = s.binomial + s.p; }));
  CHECK(refused("oef66-16", "divides 6m", [](GroupSpec& s) { s.q = 11; }));
  CHECK(refused("xtr-170", "does not divide", [](GroupSpec& s) { s.q = 101; }));
  CHECK(refused("xtr-170", "2 mod 3", with_p(xtr.p + xtr.q * 2)));
  CHECK(refused("oef36-30b", "reducible", [](GroupSpec& s) { s.binomial = 4; }));
  CHECK(refused("xtr-170", "q is not prime", [](GroupSpec& s) { s.q = s.q * 3; }));
  CHECK(refused("xtr-170", "p is not prime", with_p(xtr.p + xtr.q * 6)));
  CHECK(refused("xtr-170", "g: ", [](GroupSpec& s) { s.g.back() ^= 1; }));
  CHECK(refused("modp-1024", "4096 bits", with_p(power_of_two(4096) + 1)));
  CHECK(refused("modp-1024", "g has the wrong length", [](GroupSpec& s) { s.g.pop_back(); }));
  CHECK(refused("modp-1024", "does not divide", with_p(modp.p + 2)));
  CHECK(refused("modp-1024", "g: ", [](GroupSpec& s) { s.g.back() ^= 1; }));
}

TEST_CASE("strength follows the table, and names each kind of weakness") {
  const auto bits = [](const char* name) { return strength_of(named(name)).bits; };
  CHECK(bits("xtr-170") == 67);
  CHECK(bits("xtr-512") == 112);
  CHECK(bits("xtr-672") == 128);
  CHECK(bits("modp-2048") == 112);
  CHECK(bits("sect283k1") == 140);
  CHECK_FALSE(bits("oef36-30"));
  for (const char* name : {"xtr-170", "oef6-174", "oef12-88", "oakley-4", "modp-1024"}) {
    CHECK(strength_of(named(name)).weak());
  }
  for (const char* name : {"xtr-512", "xtr-1024", "sect233k1", "modp-2048"}) {
    CHECK_FALSE(strength_of(named(name)).weak());
  }
  GroupSpec special = named("xtr-672");
  special.p = power_of_two(672) - power_of_two(300);
  CHECK(strength_of(special).weak());
}

TEST_CASE("a p is special if it or a small multiple has few signed digits, and not by chance") {
  const auto is_special = [](const char* name, const BigNum& p) {
    GroupSpec spec = named(name);
    spec.name.clear();
    spec.p = p;
    return !strength_of(spec).bits;
  };
  CHECK(is_special("modp-2048", ((power_of_two(255) + 95) * 180 << 1785) + 1));
  CHECK(is_special("xtr-672", power_of_two(672) - power_of_two(600) + power_of_two(350) - 1));
  CHECK(is_special("xtr-672", power_of_two(680) / 211));
  for (const char* name : {"xtr-170", "xtr-512", "xtr-672", "xtr-1024", "modp-1024", "modp-3072"}) {
    CHECK_FALSE(is_special(name, named(name).p));
  }
}

}  // namespace
}  // namespace xtr::test
