#include "scheme/dh.hpp"

#include "core/advice.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"

namespace xtr::scheme {
namespace {

// From Z to a key, with all that does not depend on the peer made once.
class Derivation {
 public:
  Derivation(const SecretKey& key, ByteView info, std::size_t size)
      : own_(key.public_key().value().element),
        info_(info),
        size_(size),
        size_bytes_(BigNum(size).to_bytes()),
        group_id_(group_id(key.group().spec())) {
    check_shared_key_size(size);
  }

  Bytes key_from(ByteView z, const PublicKey& peer) const {
    const auto [lesser, greater] = std::minmax(own_, peer.value().element);
    return hash("dh", size_, {size_bytes_, group_id_, z, lesser, greater, info_});
  }

 private:
  const Bytes& own_;
  ByteView info_;
  std::size_t size_;
  Bytes size_bytes_;
  Bytes group_id_;
};

}  // namespace

void check_shared_key_size(std::size_t size) {
  if (size < kMinSharedKeySize || size > kMaxSharedKeySize) {
    throw Failure(Status::usage, "a shared key has 16 to 1024 bytes");
  }
}

void check_same_group(const PublicKey& key, const PublicKey& peer) {
  if (key.group() == peer.group()) return;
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
  return Derivation(key, info, size).key_from(agree_raw(key, peer, request), peer);
}

std::vector<Bytes> agree_raw_each(const SecretKey& key, std::span<const PublicKey* const> peers) {
  if (peers.empty()) return {};
  const KeyGroup& group = key.group();
  std::vector<Bytes> bases;
  bases.reserve(peers.size());
  for (const PublicKey* peer : peers) {
    check_same_group(key.public_key(), *peer);
    bases.push_back(peer->value().element);
  }
  std::vector<Bytes> values = group.raise_each(bases, Exponents(*group.scalars(), key.scalar()));
  for (Bytes& value : values) value = group.shared_value(value);
  return values;
}

std::vector<Bytes> agree_each(const SecretKey& key, std::span<const PublicKey* const> peers,
                              ByteView info, std::size_t size) {
  const Derivation derivation(key, info, size);
  std::vector<Bytes> keys = agree_raw_each(key, peers);
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = derivation.key_from(keys[i], *peers[i]);
  return keys;
}

}  // namespace xtr::scheme
