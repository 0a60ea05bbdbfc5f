#include "scheme/dh.hpp"

#include "core/advice.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"

namespace xtr::scheme {

void check_same_group(const PublicKey& key, const PublicKey& peer) {
  const GroupSpec& ours = key.group()->spec();
  const GroupSpec& theirs = peer.group()->spec();
  validate(
      ours == theirs,
      "the keys are in different groups, " + display_name(ours) + " and " + display_name(theirs),
      Advice::key_in_same_group);
}

Bytes agree_raw(const SecretKey& key, const PublicKey& peer, const Request& request) {
  check_same_group(key.public_key(), peer);
  return key.shared_value(peer.value().element, request);
}

Bytes agree(const SecretKey& key, const PublicKey& peer, ByteView info, std::size_t size,
            const Request& request) {
  if (size < kMinSharedKeySize || size > kMaxSharedKeySize) {
    throw Failure(Status::usage, "a shared key has 16 to 1024 bytes");
  }
  const Bytes z = agree_raw(key, peer, request);
  const auto [lesser, greater] =
      std::minmax(key.public_key().value().element, peer.value().element);
  return hash("dh", size,
              {BigNum(size).to_bytes(), group_id(key.group().spec()), z, lesser, greater, info});
}

}  // namespace xtr::scheme
