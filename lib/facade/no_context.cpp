// Signing with no context, which is the same as in the empty one.
#include "facade/xtr.hpp"

namespace xtr {

std::string sign(const SecretKey& key, std::string_view message, Nonce nonce) {
  return SigningContext().sign(key, message, nonce);
}

std::string sign(const SecretKey& key, std::istream& message, Nonce nonce) {
  return SigningContext().sign(key, message, nonce);
}

bool verify(const PublicKey& key, std::string_view signature, std::string_view message) {
  return SigningContext().verify(key, signature, message);
}

bool verify(const PublicKey& key, std::string_view signature, std::istream& message) {
  return SigningContext().verify(key, signature, message);
}

std::string sign_recoverable(const SecretKey& key, std::string_view message, Nonce nonce) {
  return SigningContext().sign_recoverable(key, message, nonce);
}

std::string recover(const PublicKey& key, std::string_view signature) {
  return SigningContext().recover(key, signature);
}

std::vector<std::string> sign_batch(const SecretKey& key, const std::vector<std::string>& messages,
                                    Nonce nonce, std::size_t threads) {
  return SigningContext().sign_batch(key, messages, nonce, threads);
}

std::vector<bool> verify_batch(const PublicKey& key, const std::vector<std::string>& signatures,
                               const std::vector<std::string>& messages, std::size_t threads) {
  return SigningContext().verify_batch(key, signatures, messages, threads);
}

}  // namespace xtr
