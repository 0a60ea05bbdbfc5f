#include "scheme/elgamal.hpp"

#include "core/failure.hpp"
#include "core/hash.hpp"

namespace xtr::scheme {
namespace {

Aead wrapping_cipher(const PublicKey& recipient, ByteView ephemeral, ByteView z) {
  return Aead(hash("wrap", Aead::kKeySize, {recipient.id(), ephemeral, z}));
}

}  // namespace

std::vector<Envelope> wrap(std::span<const PublicKey> recipients, ByteView file_key) {
  std::vector<const KeyGroup*> groups(recipients.size());
  std::ranges::transform(recipients, groups.begin(), [](auto& key) { return key.group().get(); });
  std::vector<Envelope> envelopes(recipients.size());
  for (const std::vector<std::size_t>& indices : sort_by_group(groups)) {
    const KeyGroup& group = *groups[indices.front()];
    Exponents b(group.scalars()->bits());
    std::vector<Bytes> bases;
    for (const std::size_t i : indices) {
      b.add(random_secret(group));
      bases.push_back(recipients[i].value().element);
    }
    const std::vector<Bytes> ephemerals =
        group.prepare(group.generator(), {.count = indices.size()}).raise(b);
    const std::vector<Bytes> powers = group.raise_each(bases, b);
    for (std::size_t j = 0; j < indices.size(); ++j) {
      const PublicKey& recipient = recipients[indices[j]];
      declassify(ephemerals[j]);  // It goes into the header.
      Aead cipher = wrapping_cipher(recipient, ephemerals[j], group.shared_value(powers[j]));
      envelopes[indices[j]] = {recipient.fingerprint(), ephemerals[j],
                               copy_of(cipher.seal(file_key))};
    }
  }
  return envelopes;
}

Bytes unwrap(const SecretKey& key, const Envelope& envelope) {
  in_member("ephemeral", [&] { key.group().check_element(envelope.ephemeral); });
  Aead cipher =
      wrapping_cipher(key.public_key(), envelope.ephemeral, key.shared_value(envelope.ephemeral));
  if (const auto file_key = cipher.open(envelope.wrapped)) return copy_of(*file_key);
  throw Failure(Status::refused, "the header is damaged: the wrapped key does not open");
}

}  // namespace xtr::scheme
