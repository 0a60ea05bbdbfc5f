#include "scheme/passphrase.hpp"

#include <openssl/evp.h>

#include "core/aead.hpp"
#include "core/failure.hpp"
#include "core/libcrypto.hpp"
#include "core/random.hpp"

namespace xtr::scheme {
namespace {

Aead cipher_for(const SealedSecret& secret, ByteView passphrase) {
  constexpr Word kBlockSize = 8;
  const Word cost = Word{1} << secret.log_n;
  const Word memory_limit = 2 * 128 * kBlockSize * cost;  // Twice what it takes.
  Bytes key(Aead::kKeySize);
  require_libcrypto(EVP_PBE_scrypt(as_text(passphrase).data(), passphrase.size(),
                                   secret.salt.data(), secret.salt.size(), cost, kBlockSize, 1,
                                   memory_limit, key.data(), key.size()) == 1,
                    "run scrypt, perhaps for lack of memory");
  return Aead(key);
}

}  // namespace

void check_new_passphrase(ByteView passphrase) {
  if (passphrase.empty()) throw Failure(Status::usage, "an empty passphrase protects nothing");
}

SealedSecret seal_secret(const SecretKey& key, ByteView passphrase, std::size_t log_n) {
  check_new_passphrase(passphrase);
  SealedSecret secret = {log_n, random_bytes(kSaltSize), {}};
  declassify(secret.salt);  // It is written to the file.
  secret.sealed =
      copy_of(cipher_for(secret, passphrase).seal(key.to_bytes(), {}, key.public_key().id()));
  return secret;
}

SecretKey open_secret(const PublicKey& key, const SealedSecret& secret, ByteView passphrase) {
  Aead cipher = cipher_for(secret, passphrase);
  const std::optional<ByteView> opened = cipher.open(secret.sealed, {}, key.id());
  if (!opened)
    throw Failure(Status::refused, "wrong passphrase",
                  passphrase.empty() ? "the one given is empty" : "");
  return SecretKey::checked(key.group(), *opened, key.value());
}

}  // namespace xtr::scheme
