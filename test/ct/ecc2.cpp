#include "ct/checker.hpp"
#include "ecc2/group.hpp"
#include "ecc2/twin.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

void share_a_secret(const KeyGroup& group) {
  const Exponents secret = Random(1).exponents_below(group.spec().q, 1);
  classify({reinterpret_cast<const std::uint8_t*>(secret[0].data()), secret[0].size_bytes()});
  group.shared_value(group.prepare(group.generator()).raise(secret)[0]);
}

// Each modulus has kernels of its own, and curves with b = 1 take another turn in the ladder.
const Case kCurves("ecc2 curves", [] {
  for (const CpuPaths paths : paths_for("sect163k1")) {
    for (const char* name : {"oakley-3", "sect163k1", "oakley-4", "sect233k1", "sect283r1",
                             "sect409k1", "sect571r1"}) {
      const KeyGroupPtr group = key_group(named(name), paths);
      raise_secrets(*group, 2);
      share_a_secret(*group);
    }
  }
});

// Enough exponents for a table whose rows have several chunks.
const Case kLanes("ecc2 lanes in plain C++", [] {
  const KeyGroupPtr group = curve_on(named("oakley-3"), kTwinKernels<BinaryModulus<155, 62, 0>>);
  raise_secrets(*group, 3);
  const Exponents secrets = Random(2).exponents_below(group->spec().q, 9);
  classify({reinterpret_cast<const std::uint8_t*>(secrets[0].data()), 9 * secrets[0].size_bytes()});
  group->prepare(group->generator(), {.count = kManyItems}).raise(secrets);
});

}  // namespace
}  // namespace xtr::test
