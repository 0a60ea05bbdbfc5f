// Nyberg-Rueppel signatures, in the hybrid form of section 4.3 of Lenstra-Verheul.
#pragma once

#include <mutex>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "scheme/keys.hpp"

namespace xtr::scheme {

constexpr std::size_t kRedundancySize = 32;
constexpr std::size_t kMaxRecoverableSize = std::size_t{1} << 20;
constexpr std::size_t kMaxContextSize = std::size_t{64} << 10;

struct Signature {
  Fingerprint key{};
  bool recoverable = false;
  Bytes e;  // At least kRedundancySize bytes, and no more if it is detached.
  Bytes s;
};

// What a signature covers. Exactly one part is in use.
struct Message {
  static Message detached(const Digest& digest) { return {digest, {}}; }
  static Message recoverable(ByteView content) { return {std::nullopt, content}; }

  std::optional<Digest> digest;
  ByteView content;
};

// What a signature is for. It verifies for no other purpose, and does not record this one.
class Purpose {
 public:
  enum class Subject { message, folder };

  Purpose() = default;
  // Fails with Status::usage past the limit.
  explicit Purpose(std::string_view context, Subject subject = Subject::message);

  // What stands for the signer in every hash.
  Bytes bind(ByteView signer) const;

 private:
  std::string context_;
  Subject subject_ = Subject::message;
};

struct SigningOptions {
  bool deterministic = false;
  Request request = {};
};

struct Claim {
  Signature signature;
  std::optional<Digest> digest;  // Of the message, if a detached signature is expected.
};

// The recovered message, empty for a detached signature, or why the claim does not hold.
struct Verdict {
  Bytes message;
  std::optional<Failure> failure;
  const PublicKey* key = nullptr;  // The Verifier's key that judged it, if the claim names one.
};

// Fails with Status::invalid unless the signature is of the expected kind.
void check_kind(const Signature& signature, bool recoverable);
// Fails with Status::invalid if the key lacks a part that verifying needs.
void check_can_verify(const PublicKey& key);

// Holds signatures against a list of trusted keys. Threads may share one.
class Verifier {
 public:
  explicit Verifier(std::span<const PublicKey> keys, Request request = {});

  std::vector<Verdict> verify_var(std::span<const Claim> claims, const Purpose& purpose = {}) const;
  // Returns the recovered message, or throws the verdict's failure.
  Bytes verify_var(const Claim& claim, const Purpose& purpose = {}) const;

 private:
  struct Trusted {
    Trusted(PublicKey public_key, bool kept) : key(std::move(public_key)), is_kept(kept) {}

    PublicKey key;
    bool is_kept;  // If not, it is prepared again for each block.
    // Made at first use, since most of a long list may never be needed.
    std::mutex preparing;
    std::optional<PublicPowers> powers;
  };
  void verify_under_var(Trusted& trusted, std::span<const Claim> claims, const Purpose& purpose,
                        std::span<std::optional<Verdict>> verdicts) const;

  std::vector<std::unique_ptr<Trusted>> trusted_;
  Request request_;
};

// Threads may share one.
class Signer {
 public:
  explicit Signer(SecretKey key, const SigningOptions& options = {});

  std::vector<Signature> sign(std::span<const Message> messages, const Purpose& purpose = {}) const;
  Signature sign(const Message& message, const Purpose& purpose = {}) const {
    return sign({&message, 1}, purpose).front();
  }

 private:
  void check_own_work(std::span<const Message> messages, std::span<const Signature> signatures,
                      const Purpose& purpose) const;

  SecretKey key_;
  Bytes signer_id_;
  Powers generator_;
  std::optional<Verifier> verifier_;  // Only for deterministic signatures.
};

}  // namespace xtr::scheme
