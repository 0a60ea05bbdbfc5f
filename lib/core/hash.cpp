#include "core/hash.hpp"

#include <openssl/evp.h>

#include "core/libcrypto.hpp"
#include "core/running_hash.hpp"

namespace xtr {
namespace {

// Each is fetched once: looking an algorithm up by name costs more than a short hash.
using Algorithm = Owned<EVP_MD, EVP_MD_free>;

class Hasher {
 public:
  explicit Hasher(const Algorithm& algorithm) {
    check(context_ != nullptr && algorithm != nullptr &&
          EVP_DigestInit_ex2(context_.get(), algorithm.get(), nullptr) == 1);
  }

  void absorb(ByteView bytes) {
    check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
  }
  void squeeze(ByteSpan out) { check(EVP_DigestFinalXOF(context_.get(), out.data(), out.size())); }
  Digest digest() {
    Digest digest{};
    check(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr));
    return digest;
  }

 private:
  static void check(int result) { require_libcrypto(result == 1, "hash"); }
  Owned<EVP_MD_CTX, EVP_MD_CTX_free> context_{EVP_MD_CTX_new()};
};

Hasher start_sha256() {
  static const Algorithm algorithm(EVP_MD_fetch(nullptr, "SHA2-256", nullptr));
  return Hasher(algorithm);
}

}  // namespace

std::array<std::uint8_t, 4> four_bytes(std::size_t value) {
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

Bytes hash(std::string_view label, std::size_t size, std::initializer_list<ByteView> parts) {
  static const Algorithm shake(EVP_MD_fetch(nullptr, "SHAKE-256", nullptr));
  constexpr std::string_view kPrefix = "xtr1/";
  Hasher hasher(shake);
  hasher.absorb(four_bytes(kPrefix.size() + label.size()));
  hasher.absorb(as_bytes(kPrefix));
  hasher.absorb(as_bytes(label));
  for (const ByteView part : parts) {
    hasher.absorb(four_bytes(part.size()));
    hasher.absorb(part);
  }
  Bytes output(size);
  hasher.squeeze(output);
  return output;
}

struct RunningHash::State {
  Hasher hasher = start_sha256();
};

RunningHash::RunningHash() : state_(std::make_unique<State>()) {}
RunningHash::~RunningHash() = default;
void RunningHash::write(ByteView bytes) { state_->hasher.absorb(bytes); }
Digest RunningHash::digest() { return state_->hasher.digest(); }

Digest sha256(ByteView message) {
  Hasher hasher = start_sha256();
  hasher.absorb(message);
  return hasher.digest();
}

Digest sha256(Source& message) {
  Hasher hasher = start_sha256();
  Reader reader(message);
  while (!reader.peek(1).empty()) hasher.absorb(reader.take(std::size_t{64} << 10));
  return hasher.digest();
}

}  // namespace xtr
