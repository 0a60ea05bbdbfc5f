#include "core/aead.hpp"

#include <openssl/evp.h>

#include "arith/mask.hpp"
#include "core/libcrypto.hpp"

namespace xtr {

Aead::Aead(ByteView key) : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
  static const Owned<EVP_CIPHER, EVP_CIPHER_free> cipher(
      EVP_CIPHER_fetch(nullptr, "ChaCha20-Poly1305", nullptr));
  require_libcrypto(
      key.size() == kKeySize && context_ != nullptr && cipher != nullptr &&
          EVP_CipherInit_ex2(context_.get(), cipher.get(), key.data(), nullptr, 1, nullptr) == 1,
      "start the cipher");
}

// Leaves the result at the start of output_, with room for a tag after it.
void Aead::crypt(bool sealing, ByteView text, const Nonce& nonce, ByteView associated) {
  output_.resize(text.size() + kTagSize);
  const auto update = [&](std::uint8_t* to, ByteView from) {
    int size = static_cast<int>(from.size());
    return from.empty() || EVP_CipherUpdate(context_.get(), to, &size, from.data(), size) == 1;
  };
  require_libcrypto(
      EVP_CipherInit_ex2(context_.get(), nullptr, nullptr, nonce.data(), sealing, nullptr) == 1 &&
          update(nullptr, associated) && update(output_.data(), text),
      "run the cipher");
}

ByteView Aead::seal(ByteView plaintext, const Nonce& nonce, ByteView associated) {
  crypt(true, plaintext, nonce, associated);
  std::uint8_t* tag = &output_[plaintext.size()];
  int unused = 0;
  require_libcrypto(
      EVP_CipherFinal_ex(context_.get(), tag, &unused) == 1 &&
          EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, kTagSize, tag) == 1,
      "make a tag");
  declassify(output_);  // A ciphertext is made to be shown.
  return output_;
}

std::optional<ByteView> Aead::open(ByteView sealed, const Nonce& nonce, ByteView associated) {
  if (sealed.size() < kTagSize) return std::nullopt;
  const std::size_t size = sealed.size() - kTagSize;
  crypt(false, sealed.first(size), nonce, associated);
  std::uint8_t* tag = &output_[size];
  std::memcpy(tag, &sealed[size], kTagSize);
  require_libcrypto(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_SET_TAG, kTagSize, tag) == 1,
                    "check a tag");
  int unused = 0;
  // Whoever sent the ciphertext learns whether it opened.
  if (!Mask::equal(EVP_CipherFinal_ex(context_.get(), tag, &unused), 1).declassify()) return {};
  const ByteView plaintext = ByteView(output_).first(size);
  classify(plaintext);
  return plaintext;
}

}  // namespace xtr
