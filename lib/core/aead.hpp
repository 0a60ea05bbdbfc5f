#pragma once

#include <openssl/types.h>

#include <array>
#include <optional>

#include "arith/bytes.hpp"

namespace xtr {

// ChaCha20-Poly1305 under one key.
class Aead {
 public:
  static constexpr std::size_t kKeySize = 32;
  static constexpr std::size_t kTagSize = 16;
  using Nonce = std::array<std::uint8_t, 12>;

  explicit Aead(ByteView key);

  // The result is public, and is valid until the next call.
  ByteView seal(ByteView plaintext, const Nonce& nonce = {}, ByteView associated = {});
  // Likewise, but secret. Nothing if the tag is wrong or missing.
  std::optional<ByteView> open(ByteView sealed, const Nonce& nonce = {}, ByteView associated = {});

 private:
  void crypt(bool sealing, ByteView text, const Nonce& nonce, ByteView associated);

  std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context_;
  Bytes output_;
};

}  // namespace xtr
