#include "peers/libraries.hpp"
#include "support/backends.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

BigNum exponent_for(const GroupSpec& spec) { return spec.q - Random(1).below(spec.q / 4); }

// One exponentiation of a fresh base, whose result is first checked against a known power.
Contender ladder(const KeyGroupPtr& group, const std::string& how) {
  const auto power = [group](const BigNum& n) {
    Exponents exponents(group->spec().q.bits());
    exponents.add_var(n % group->spec().q);
    return
        [=] { return group->prepare(group->generator(), {.method = "ladder"}).raise(exponents); };
  };
  const KnownPower known = known_powers(group->spec().name).back();
  expect(power(known.exponent)()[0] == known.result);
  return {"exp/" + group->spec().name + "/ladder, " + how, power(exponent_for(group->spec()))};
}

Contender per_thousand_bits(const KeyGroupPtr& group, const std::string& how) {
  Contender contender = ladder(group, how + ", per 1,000 bits");
  contender.items = static_cast<double>(group->spec().q.bits()) / 1000;
  return contender;
}

const Case kLadder("oef ladder", [] {
  const GroupSpec spec = named("oef6-174");
  const Contender peer = cryptopp_power(spec, spec.g, exponent_for(spec));
  for (const CpuPaths cpu : paths_for("oef36-30")) {
    race(ladder(key_group(named("oef36-30"), cpu), describe(cpu)), peer);
  }
});

// Han et al., Table 3: each field beside GF(p^6).
const Case kFields("paper, Han et al., table 3", [] {
  for (const CpuPaths cpu : paths_for("oef36-30")) {
    const Contender quadratic = per_thousand_bits(key_group(named("oef6-174"), cpu), describe(cpu));
    for (const char* name : {"oef12-88", "oef18-61", "oef36-30", "oef36-30b", "oef66-16"}) {
      race(per_thousand_bits(key_group(named(name), cpu), describe(cpu)), quadratic);
    }
  }
});

// Table 4. Montgomery's reduction takes the same steps for every prime of a size, so it stands for
// the general prime.
const Case kTechniques("paper, Han et al., table 4", [] {
  for (const char* name : {"oef6-174", "oef36-30"}) {
    const GroupSpec spec = named(name);
    const auto by = [&](extension::Technique technique, const std::string& how) {
      return per_thousand_bits(group_on(spec, trace::extension_backend(spec, technique)), how);
    };
    const Contender plain = by({}, "schoolbook, Montgomery");
    race(by({.folding = true}, "schoolbook, folding"), plain);
    race(by({.karatsuba = true}, "Karatsuba, Montgomery"), plain);
    race(by({.karatsuba = true, .folding = true}, "Karatsuba, folding"), plain);
    for (const CpuPaths cpu : paths_for("oef36-30")) {
      race(per_thousand_bits(key_group(spec, cpu), "as chosen, " + describe(cpu)), plain);
    }
  }
});

}  // namespace
}  // namespace xtr::test
