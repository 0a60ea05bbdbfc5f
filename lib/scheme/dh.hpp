// Diffie-Hellman. Keys in different groups fail with Status::invalid.
#pragma once

#include "scheme/keys.hpp"

namespace xtr::scheme {

constexpr std::size_t kMinSharedKeySize = 16;
constexpr std::size_t kDefaultSharedKeySize = 32;
constexpr std::size_t kMaxSharedKeySize = 1024;

void check_same_group(const PublicKey& key, const PublicKey& peer);

// Z itself, which is not uniform: for interoperation only.
Bytes agree_raw(const SecretKey& key, const PublicKey& peer, const Request& request = {});

// A key that is bound to the group, both parties, its purpose and its length.
Bytes agree(const SecretKey& key, const PublicKey& peer, ByteView info = {},
            std::size_t size = kDefaultSharedKeySize, const Request& request = {});

}  // namespace xtr::scheme
