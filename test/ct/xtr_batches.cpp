#include "ct/checker.hpp"
#include "support/backends.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

// The count leaves a lane and a bundle part empty.
void raise_batch(const Group& group) {
  const Exponents secrets = Random(1).exponents_below(group.spec().q, 11);
  classify({reinterpret_cast<const std::uint8_t*>(secrets[0].data()),
            secrets.size() * secrets[0].size_bytes()});
  group.prepare(group.generator(), {"table", 64}).public_values(secrets);
  group.prepare(group.generator(), {.method = "table", .count = 64, .one_at_a_time = true})
      .raise(secrets);
  static_cast<const KeyGroup&>(group).raise_each(std::vector(secrets.size(), group.spec().g),
                                                 secrets);
  group.prepare(group.generator(), {"kway", 64, 2}).public_values(secrets);
  group
      .prepare(group.generator(),
               {.method = "kway", .count = 64, .bundle_size = 3, .precompute = true})
      .raise(secrets);
}

// Timing does not depend on the numbers making a group. A short q keeps valgrind's run short, and
// so does leaving most sizes of the twin out.
const Case kSizes("xtr batches, for each size of prime", [] {
  GroupSpec spec = named("xtr-170");
  spec.q = 1021;
  for (const std::size_t bits : {170, 222, 256, 360, 512, 672, 828, 1034, 1335, 1452, 2048}) {
    spec.p = power_of_two(bits) - 5;
    spec.g = Random(2).below(spec.p).to_bytes(spec.p.bytes());
    append(spec.g, BigNum(2).to_bytes(spec.p.bytes()));
    for (const CpuPaths paths : paths_for(spec)) raise_batch(*make_group(spec, paths));
    if (bits == 170 || bits == 672) raise_batch(*group_on(spec, twin_backend(spec)));
  }
});

}  // namespace
}  // namespace xtr::test
