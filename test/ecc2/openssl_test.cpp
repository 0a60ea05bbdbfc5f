// Diffie-Hellman with keys that OpenSSL has just made.
#include <openssl/core_names.h>
#include <openssl/evp.h>

#include "core/libcrypto.hpp"
#include "ecc2/family.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

Bytes public_of(const Key& key) {
  Bytes element(256);
  std::size_t size = 0;
  REQUIRE(EVP_PKEY_get_octet_string_param(key.get(), OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
                                          element.data(), element.size(), &size) == 1);
  element.resize(size);
  return element;
}

Bytes derive(const Key& key, ByteView peer_element) {
  const Key peer(EVP_PKEY_new());
  REQUIRE(EVP_PKEY_copy_parameters(peer.get(), key.get()) == 1);
  REQUIRE(EVP_PKEY_set1_encoded_public_key(peer.get(), peer_element.data(), peer_element.size()) ==
          1);
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(EVP_PKEY_CTX_new(key.get(), nullptr));
  Bytes shared(128);
  std::size_t size = shared.size();
  REQUIRE(EVP_PKEY_derive_init(context.get()) == 1);
  REQUIRE(EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1);
  REQUIRE(EVP_PKEY_derive(context.get(), shared.data(), &size) == 1);
  shared.resize(size);
  return shared;
}

TEST_CASE("shared values are OpenSSL's on the NIST curves, leading zero bytes included") {
  std::size_t curves = 0;
  for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
    if (!spec.name.starts_with("sect")) continue;
    ++curves;
    const Key theirs(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", spec.name.c_str()));
    const Bytes their_public = public_of(theirs);
    for (const CpuPaths paths : test::paths_for("sect163k1")) {
      CAPTURE(spec.name, describe(paths), their_public);
      const KeyGroupPtr group = test::key_group(spec, paths);
      group->check_element(their_public);

      // The first byte has at most three bits, so both kinds soon turn up.
      std::array<bool, 2> seen = {};
      for (BigNum k = spec.q / 3; !(seen[0] && seen[1]); k = k + 1) {
        Exponents secret(spec.q.bits());
        secret.add_var(k);
        const Bytes shared = group->shared_value(group->prepare(their_public).raise(secret)[0]);
        if (std::exchange(seen.at(shared[0] == 0 ? 0 : 1), true)) continue;
        CHECK(shared == derive(theirs, group->prepare(spec.g).raise(secret)[0]));
      }
    }
  }
  CHECK(curves == 10);
}

}  // namespace
}  // namespace xtr::ecc2
