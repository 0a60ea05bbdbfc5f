#include "core/hash.hpp"

#include <openssl/evp.h>

#include "core/libcrypto.hpp"

namespace xtr {
namespace {

using Algorithm = Owned<EVP_MD, EVP_MD_free>;

void start(EVP_MD_CTX* context, const Algorithm& algorithm) {
  require_libcrypto(context != nullptr && algorithm != nullptr &&
                        EVP_DigestInit_ex2(context, algorithm.get(), nullptr) == 1,
                    "start a hash");
}

void absorb(EVP_MD_CTX* context, ByteView bytes) {
  require_libcrypto(EVP_DigestUpdate(context, bytes.data(), bytes.size()) == 1, "hash");
}

// Fetched once: looking an algorithm up by name costs more than a short hash.
const Algorithm& sha256() {
  static const Algorithm algorithm(EVP_MD_fetch(nullptr, "SHA2-256", nullptr));
  return algorithm;
}

}  // namespace

std::array<std::uint8_t, 4> four_bytes(std::size_t value) {
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

Bytes hash(std::string_view label, std::size_t size, std::initializer_list<ByteView> parts) {
  static const Algorithm shake(EVP_MD_fetch(nullptr, "SHAKE-256", nullptr));
  const Owned<EVP_MD_CTX, EVP_MD_CTX_free> context(EVP_MD_CTX_new());
  start(context.get(), shake);
  constexpr std::string_view kPrefix = "xtr1/";
  absorb(context.get(), four_bytes(kPrefix.size() + label.size()));
  absorb(context.get(), as_bytes(kPrefix));
  absorb(context.get(), as_bytes(label));
  for (const ByteView part : parts) {
    absorb(context.get(), four_bytes(part.size()));
    absorb(context.get(), part);
  }
  Bytes output(size);
  require_libcrypto(EVP_DigestFinalXOF(context.get(), output.data(), size) == 1, "hash");
  return output;
}

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) { start(context_.get(), sha256()); }

void Sha256::update(ByteView bytes) { absorb(context_.get(), bytes); }

Digest Sha256::finish() {
  Digest digest{};
  require_libcrypto(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1, "hash");
  start(context_.get(), sha256());
  return digest;
}

}  // namespace xtr
