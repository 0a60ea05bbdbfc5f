#include <openssl/evp.h>
#include <openssl/objects.h>

#include "ecc2/family.hpp"
#include "ecc2/openssl_curve.hpp"
#include "peers/race.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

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
}

const Case kLadders("ecc2 ladder", [] {
  race_ladder("sect283k1", NID_sect283k1);
  race_ladder("sect283r1", NID_sect283r1);
  race_ladder("sect233k1", NID_sect233k1);
  race_ladder("oakley-3", NID_ipsec3);
});

// The curve's share of batch signing. The target is for the whole process, so none is set here.
const Case kTable("ecc2 table", [] {
  const GroupPtr group = ecc2::make_group(named("sect283k1"), usable_cpu_paths());
  const Exponents nonces = Random(1).exponents_below(group->spec().q, kBlockSize);
  const auto ours = [&] {
    const auto powers = group->prepare_for_secrets(group->generator(), {.count = kManyItems});
    for (std::size_t done = 0; done < kManyItems; done += kBlockSize) powers->raise(nonces);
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
  race({"exp/sect283k1/table", ours, kManyItems}, {"OpenSSL ECDSA signing", theirs});
});

}  // namespace
}  // namespace xtr::test
