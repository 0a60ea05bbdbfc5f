// Hybrid ElGamal: a file key, wrapped for each recipient.
#pragma once

#include "core/aead.hpp"
#include "scheme/keys.hpp"

namespace xtr::scheme {

constexpr std::size_t kFileKeySize = 32;
constexpr std::size_t kWrappedSize = kFileKeySize + Aead::kTagSize;

struct Envelope {
  Fingerprint key{};
  Bytes ephemeral;
  Bytes wrapped;
};

// In their order. Those in one group share a prepared generator, and go side by side.
std::vector<Envelope> wrap(std::span<const PublicKey> recipients, ByteView file_key);

// Fails with Status::invalid for a bad ephemeral, and Status::refused if it does not open.
Bytes unwrap(const SecretKey& key, const Envelope& envelope);

}  // namespace xtr::scheme
