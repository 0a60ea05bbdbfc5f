#include "ct/checker.hpp"
#include "support/backends.hpp"
#include "support/extension_twin.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"
#include "xtr/fields/extension.hpp"
#include "xtr/parameters/conditions.hpp"

namespace xtr::test {
namespace {

// Timing does not depend on the base having order q, and a short q keeps valgrind's run short.
GroupSpec shortened(std::string_view name) {
  GroupSpec spec = named(name);
  spec.q = 65521;
  return spec;
}

void raise_by(const GroupSpec& spec, extension::Technique technique) {
  raise_secrets(*group_on(spec, trace::extension_backend(spec, technique)), 2);
}

const Case kNamed("oef groups", [] {
  for (const GroupSpec& spec : named(&trace::kFamily)) {
    if (spec.m == 1) continue;
    for (const CpuPaths paths : paths_for(spec)) raise_secrets(*key_group(spec, paths), 2);
  }
});

const Case kTwin("oef vector kernels, on the twin", [] {
  for (const char* name : {"oef18-61", "oef36-30b", "oef66-16"}) {
    raise_by(shortened(name), {.vector = twin_extension_kernels});
  }
});

// Each count of limbs and of vectors has kernels of its own, and long elements a type of their own.
const Case kSizes("oef groups of each size", [] {
  for (const Word p_bits : {20, 80, 130}) {
    for (const std::size_t m : {3, 6, 11, 14}) {
      GroupSpec spec = shortened("oef36-30");
      spec.m = m;
      for (spec.p = power_of_two(p_bits) - 1;
           !trace::is_irreducible(spec.p, m, 0) || !spec.p.is_prime();) {
        spec.p = spec.p - 2;
      }
      spec.g = Random(1).bytes(2 * m * spec.p.bytes());
      for (std::size_t at = 0; at < spec.g.size(); at += spec.p.bytes()) spec.g[at] = 0;
      raise_secrets(*key_group(spec, usable_cpu_paths()), 1);
    }
  }
});

// Every operation on secret operands, with each limb count, polynomial and technique.
const Case kKernels("oef portable kernels", [] {
  for (const std::size_t limbs : extension::kPortableLimbCounts) {
    const BigNum p = power_of_two(50 * limbs - 10) - 3;
    for (const Word w : {0, 2, 1000}) {
      for (const bool other : {false, true}) {
        const std::size_t m = limbs < 10 ? 5 : 2;
        const auto f = trace::make_extension_field(std::make_shared<const extension::Arithmetic>(
            p, m, w, extension::Technique{.karatsuba = other, .folding = other}));
        const Bytes secret(2 * m * p.bytes());
        classify(secret);
        const trace::Trace x(*f, secret);
        const trace::Trace y = cross(x, twice(x), x * ~x, x + x);
        select(Mask::from_bit(secret[0]), x - y, limbs == 1 ? inverse(y) : y).bytes();
      }
    }
  }
});

}  // namespace
}  // namespace xtr::test
