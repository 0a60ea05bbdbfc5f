#include "peers/libraries.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/extension.hpp"
#include "xtr/family.hpp"
#include "xtr/group_base.hpp"

namespace xtr::test {
namespace {

BigNum exponent_for(const GroupSpec& spec) { return spec.q - Random(1).below(spec.q / 4); }

// One exponentiation of a fresh base, whose result is first checked against a known power.
Contender ladder(const GroupPtr& group, const std::string& how) {
  const auto power = [group](const BigNum& n) {
    Exponents exponents(group->spec().q.bits());
    exponents.add_var(n % group->spec().q);
    return
        [=] { return group->prepare(group->generator(), {.method = "ladder"})->raise(exponents); };
  };
  const KnownPower known = known_powers(group->spec().name).back();
  expect(power(known.exponent)()[0] == known.result);
  return {"exp/" + group->spec().name + "/ladder, " + how, power(exponent_for(group->spec()))};
}

Contender per_thousand_bits(const GroupPtr& group, const std::string& how) {
  Contender contender = ladder(group, how + ", per 1,000 bits");
  contender.items = static_cast<double>(group->spec().q.bits()) / 1000;
  return contender;
}

std::vector<std::pair<CpuPaths, std::string>> paths() {
  if (!usable_cpu_paths().ifma) return {{{}, "portable"}};
  return {{usable_cpu_paths(), "IFMA"}, {{}, "portable"}};
}

const Case kLadder("oef ladder", [] {
  const GroupSpec spec = named("oef6-174");
  const Contender peer = cryptopp_power(spec, spec.g, exponent_for(spec));
  for (const auto& [cpu, how] : paths()) {
    race(ladder(trace::make_group(named("oef36-30"), cpu), how), peer, cpu.ifma ? 6 : 0);
  }
});

// Han et al., Table 3: each field beside GF(p^6).
const Case kFields("paper, Han et al., table 3", [] {
  for (const auto& [cpu, how] : paths()) {
    const Contender quadratic = per_thousand_bits(trace::make_group(named("oef6-174"), cpu), how);
    for (const char* name : {"oef12-88", "oef18-61", "oef36-30", "oef36-30b", "oef66-16"}) {
      race(per_thousand_bits(trace::make_group(named(name), cpu), how), quadratic);
    }
  }
});

// Table 4. Montgomery's reduction takes the same steps for every prime of a size, so it stands for
// the general prime.
const Case kTechniques("paper, Han et al., table 4", [] {
  for (const char* name : {"oef6-174", "oef36-30"}) {
    const GroupSpec spec = named(name);
    const auto by = [&](extension::Technique technique, const std::string& how) {
      return per_thousand_bits(trace::make_extension_group(spec, {}, technique), how);
    };
    const Contender plain = by({}, "schoolbook, Montgomery");
    race(by({.folding = true}, "schoolbook, folding"), plain);
    race(by({.karatsuba = true}, "Karatsuba, Montgomery"), plain);
    race(by({.karatsuba = true, .folding = true}, "Karatsuba, folding"), plain);
    for (const auto& [cpu, how] : paths()) {
      race(per_thousand_bits(trace::make_group(spec, cpu), "as chosen, " + how), plain);
    }
  }
});

}  // namespace
}  // namespace xtr::test
