// Diffie-Hellman. Keys in different groups fail with Status::invalid.
#pragma once

#include "scheme/keys.hpp"

namespace xtr::scheme {

constexpr std::size_t kMinSharedKeySize = 16;
constexpr std::size_t kDefaultSharedKeySize = 32;
constexpr std::size_t kMaxSharedKeySize = 1024;

void check_same_group(const PublicKey& key, const PublicKey& peer);
// Fails with Status::usage.
void check_shared_key_size(std::size_t size);

// Z itself, which is not uniform: for interoperation only.
Bytes agree_raw(const SecretKey& key, const PublicKey& peer, const Request& request = {});

// A key that is bound to the group, both parties, its purpose and its length.
Bytes agree(const SecretKey& key, const PublicKey& peer, ByteView info = {},
            std::size_t size = kDefaultSharedKeySize, const Request& request = {});

// The same two for many peers, side by side.
std::vector<Bytes> agree_raw_each(const SecretKey& key, std::span<const PublicKey* const> peers);
std::vector<Bytes> agree_each(const SecretKey& key, std::span<const PublicKey* const> peers,
                              ByteView info = {}, std::size_t size = kDefaultSharedKeySize);

}  // namespace xtr::scheme
