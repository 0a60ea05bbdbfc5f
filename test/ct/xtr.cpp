#include "ct/checker.hpp"
#include "support/backends.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/powers/walk.hpp"

namespace xtr::test {
namespace {

// Valgrind hides AVX-512 from the program, so it sees the portable path, AVX2 and the twin.
// MemorySanitizer sees IFMA too.
const Case kLadder("xtr ladder", [] {
  for (const std::string_view name : {"xtr-170", "xtr-672"}) {
    const GroupSpec spec = named(name);
    for (const trace::Backend& backend : all_backends(spec)) {
      const KeyGroupPtr group = group_on(spec, backend);
      const Bytes bytes = Random(1).bytes(spec.q.bytes());
      classify(bytes);
      const Scalar secret = group->scalars()->reduce(bytes);
      group->allows_secret(secret);
      const auto powers = group->prepare(spec.g, {.method = "ladder"});
      powers.raise(Exponents(*group->scalars(), secret));
      powers.public_values(Exponents(*group->scalars(), secret));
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
    for (const trace::Backend& backend : all_backends(p)) {
      const std::array<Word, 1> n = {exponent[0]};
      const trace::Trace x = ladder(backend, trace::Trace(backend.field(), base), n, 3);
      (backend.lanes ? x : x * inverse(x) - (x + x)).bytes();
    }
  }
});

}  // namespace
}  // namespace xtr::test
