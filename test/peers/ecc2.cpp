#include <openssl/evp.h>
#include <openssl/objects.h>

#include <cstdlib>

#include "arith/unroll.hpp"
#include "ecc2/family.hpp"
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
  for (int i = 0; i < 361; ++i)
    repeat<82>([&](std::size_t) { asm volatile("" : "+r"(sum += step)); });
}

void race_ladder(const std::string& name, int nid) {
  const GroupPtr group = ecc2::make_group(named(name), usable_cpu_paths());
  Random random(1);
  const BigNum& q = group->spec().q;
  const Bytes base = group->prepare(group->generator())->raise(random.exponents_below(q, 1))[0];
  const Exponents exponent = random.exponents_below(q, 1);
  const BigNum k = BigNum::from_words(exponent[0]);
  const OpenSslCurve peer(nid);
  const OpenSslCurve::Point point = peer.decode(base);

  const auto ours = [&] { return group->prepare(base, {.method = "ladder"})->raise(exponent)[0]; };
  const auto theirs = [&] { return peer.multiply(point, k); };
  if (ours() != peer.encode(theirs())) throw std::logic_error("the ladders disagree");
  race({"exp/" + name + "/ladder", ours}, {"OpenSSL EC_POINT_mul", theirs}, 8);
  if (nid == NID_sect233k1) {
    race({"exp/" + name + "/ladder", ours}, {"29,602 cycles", spend_pornins_cycles});
  }
}

const Case kLadders("ecc2 ladder", [] {
  race_ladder("sect283k1", NID_sect283k1);
  race_ladder("sect283r1", NID_sect283r1);
  race_ladder("sect233k1", NID_sect233k1);
  race_ladder("oakley-3", NID_ipsec3);
});

// The whole process, and the making of its key too.
const Case kSigning("ecc2 batch-sign", [] {
  constexpr int kLines = 20000;
  const std::string command = "bash -c 'seq " + std::to_string(kLines) +
                              " | xtr batch-sign --lines --threads 1"
                              " -k <(xtr keygen -q -g sect283k1) >/dev/null'";
  const auto ours = [&] {
    if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
  };

  const Owned<EVP_PKEY, EVP_PKEY_free> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "sect283k1"));
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> signer(EVP_PKEY_CTX_new(key.get(), nullptr));
  require_libcrypto(EVP_PKEY_sign_init(signer.get()) == 1, "start signing");
  const Bytes digest = Random(2).bytes(32);
  Bytes signature(128);
  const auto theirs = [&] {
    std::size_t size = signature.size();
    require_libcrypto(
        EVP_PKEY_sign(signer.get(), signature.data(), &size, digest.data(), digest.size()) == 1,
        "sign");
  };
  race({"xtr batch-sign, sect283k1", ours, kLines}, {"OpenSSL ECDSA signing", theirs}, 20);
});

}  // namespace
}  // namespace xtr::test
