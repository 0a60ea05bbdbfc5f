#include <openssl/objects.h>

#include "arith/unroll.hpp"
#include "ecc2/openssl_curve.hpp"
#include "peers/race.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

// Pornin's constant-time multiplication on K-233 is reported at 29,602 cycles. So many additions,
// each waiting for the last, take that long at whatever speed the clock now runs.
void spend_pornins_cycles() {
  const Word step = opaque(3);  // Some processors add a constant in no time.
  Word sum = 0;
  for (int i = 0; i < 361; ++i) {
    repeat<82>([&](std::size_t) { asm volatile("" : "+r"(sum += step)); });
  }
}

void race_ladder(const std::string& name, int nid) {
  const KeyGroupPtr group = key_group(named(name), usable_cpu_paths());
  Random random(1);
  const BigNum& q = group->spec().q;
  const Bytes base = group->prepare(group->generator()).raise(random.exponents_below(q, 1))[0];
  const Exponents exponent = random.exponents_below(q, 1);
  const BigNum k = BigNum::from_words(exponent[0]);
  const OpenSslCurve peer(nid);
  const OpenSslCurve::Point point = peer.decode(base);

  const auto ours = [&] { return group->prepare(base, {.method = "ladder"}).raise(exponent)[0]; };
  const auto theirs = [&] { return peer.multiply(point, k); };
  expect(ours() == peer.encode(theirs()));
  race({"exp/" + name + "/ladder", ours}, {"OpenSSL EC_POINT_mul", theirs});
  if (nid == NID_sect233k1) {
    race({"exp/" + name + "/ladder", ours}, {"Pornin's 29,602 cycles", spend_pornins_cycles});
  }
}

const Case kLadders("ecc2 ladder", [] {
  race_ladder("sect283k1", NID_sect283k1);
  race_ladder("sect283r1", NID_sect283r1);
  race_ladder("sect233k1", NID_sect233k1);
  race_ladder("oakley-3", NID_ipsec3);
});

}  // namespace
}  // namespace xtr::test
