#include "scheme/passphrase.hpp"

#include <openssl/evp.h>

#include "core/aead.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/libcrypto.hpp"
#include "core/random.hpp"

namespace xtr::scheme {
namespace {

Bytes stretched(const SealedSecret& secret, ByteView passphrase) {
  constexpr Word kBlockSize = 8;
  const Word cost = Word{1} << secret.log_n;
  const Word memory_limit = 2 * 128 * kBlockSize * cost;  // Twice what it takes.
  Bytes key(Aead::kKeySize);
  require_libcrypto(EVP_PBE_scrypt(as_text(passphrase).data(), passphrase.size(),
                                   secret.salt.data(), secret.salt.size(), cost, kBlockSize, 1,
                                   memory_limit, key.data(), key.size()) == 1,
                    "run scrypt, perhaps for lack of memory");
  return key;
}

// The hash keeps a file's key apart from a secret key's, whatever the salt.
Aead file_cipher(const SealedSecret& secret, ByteView passphrase) {
  return Aead(hash("passphrase", Aead::kKeySize, {stretched(secret, passphrase)}));
}

SealedSecret freshly_salted(ByteView passphrase, std::size_t log_n) {
  check_new_passphrase(passphrase);
  SealedSecret secret = {log_n, random_bytes(kSaltSize), {}};
  declassify(secret.salt);  // It is written to the file.
  return secret;
}

Failure wrong(ByteView passphrase) {
  return {Status::refused, "wrong passphrase", passphrase.empty() ? "the one given is empty" : ""};
}

}  // namespace

void check_new_passphrase(ByteView passphrase) {
  if (passphrase.empty()) throw Failure(Status::usage, "an empty passphrase protects nothing");
}

SealedSecret seal_secret(const SecretKey& key, ByteView passphrase, std::size_t log_n) {
  SealedSecret secret = freshly_salted(passphrase, log_n);
  Aead cipher(stretched(secret, passphrase));
  secret.sealed = copy_of(cipher.seal(key.to_bytes(), {}, key.public_key().id()));
  return secret;
}

SecretKey open_secret(const PublicKey& key, const SealedSecret& secret, ByteView passphrase) {
  Aead cipher(stretched(secret, passphrase));
  const std::optional<ByteView> opened = cipher.open(secret.sealed, {}, key.id());
  if (!opened) throw wrong(passphrase);
  return SecretKey::checked(key.group(), *opened, key.value()).with_comment(key.comment());
}

SealedSecret seal_file_key(ByteView file_key, ByteView passphrase, std::size_t log_n) {
  SealedSecret secret = freshly_salted(passphrase, log_n);
  secret.sealed = copy_of(file_cipher(secret, passphrase).seal(file_key));
  return secret;
}

Bytes open_file_key(const SealedSecret& secret, ByteView passphrase) {
  Aead cipher = file_cipher(secret, passphrase);
  const std::optional<ByteView> opened = cipher.open(secret.sealed);
  if (!opened) throw wrong(passphrase);
  return copy_of(*opened);
}

}  // namespace xtr::scheme
