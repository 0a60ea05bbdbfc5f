// A secret key, or a file key, under a passphrase: scrypt, then ChaCha20-Poly1305.
#pragma once

#include "scheme/keys.hpp"

namespace xtr::scheme {

constexpr std::size_t kSaltSize = 16;
constexpr std::size_t kMinLogN = 10;
constexpr std::size_t kDefaultLogN = 17;  // 128 MiB
constexpr std::size_t kMaxLogN = 20;

struct SealedSecret {
  std::size_t log_n;
  Bytes salt;
  Bytes sealed;
};

// Fails with Status::usage if it is empty.
void check_new_passphrase(ByteView passphrase);

SealedSecret seal_secret(const SecretKey& key, ByteView passphrase,
                         std::size_t log_n = kDefaultLogN);

// Fails with Status::refused if the passphrase is wrong.
SecretKey open_secret(const PublicKey& key, const SealedSecret& secret, ByteView passphrase);

// The same two for the key of an encrypted file.
SealedSecret seal_file_key(ByteView file_key, ByteView passphrase, std::size_t log_n);
Bytes open_file_key(const SealedSecret& secret, ByteView passphrase);

}  // namespace xtr::scheme
