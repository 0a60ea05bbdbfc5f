#include "ct/checker.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "support/twin_lanes_xtr.hpp"
#include "support/vectors.hpp"
#include "xtr/ladder.hpp"
#include "xtr/quadratic.hpp"
#include "xtr/quadratic_group.hpp"

namespace xtr::test {
namespace {

// Valgrind hides AVX-512 from the program, so it sees the portable path and the twin.
// MemorySanitizer sees the real lanes too.
const Case kLadder("xtr ladder", [] {
  for (const std::string_view name : {"xtr-170", "xtr-672"}) {
    const GroupSpec spec = named(name);
    for (const auto& kernels : all_kernels(spec.p)) {
      const GroupPtr group = trace::make_quadratic_group(spec, {}, kernels);
      const Bytes bytes = Random(1).bytes(spec.q.bytes());
      classify(bytes);
      const Scalar secret = group->scalars()->reduce(bytes);
      group->allows_secret(secret);
      const auto powers = group->prepare_for_secrets(spec.g, {.method = "ladder"});
      powers->raise(Exponents(*group->scalars(), secret));
      powers->public_values(Exponents(*group->scalars(), secret));
    }
  }
});

// Each size is compiled on its own. Here the base is secret too.
const Case kSizes("xtr field, in every size", [] {
  Random random(2);
  for (const BigNum& p : edge_primes()) {
    if (p % 4 != 3) continue;
    Bytes base = random.below(p).to_bytes(p.bytes());
    append(base, random.below(p).to_bytes(p.bytes()));
    const Bytes exponent = random.bytes(1);
    classify(base);
    classify(exponent);
    with_limbs_for(p.bits(), [&]<std::size_t N>() {
      for (const auto& kernels : all_kernels(p)) {
        const trace::QuadraticField<N> f(p, kernels);
        const std::array<Word, 1> n = {exponent[0]};
        const auto x = trace::ladder(f, f.decode(base), n, 3);
        f.encode(x);
        if (!kernels) f.is_zero(f.subtract(f.multiply(x, f.invert(x)), f.add(x, x)));
      }
    });
  }
});

}  // namespace
}  // namespace xtr::test
