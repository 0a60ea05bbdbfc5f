#include "scheme/elgamal.hpp"

#include "core/failure.hpp"
#include "core/hash.hpp"

namespace xtr::scheme {
namespace {

Aead wrapping_cipher(const PublicKey& recipient, ByteView ephemeral, ByteView z) {
  return Aead(hash("wrap", Aead::kKeySize, {recipient.id(), ephemeral, z}));
}

}  // namespace

Envelope wrap(const PublicKey& recipient, ByteView file_key) {
  const KeyGroup& group = *recipient.group();
  const Scalar b = random_secret(group);
  const Bytes ephemeral = raise_to_secret(group, group.generator(), b);
  declassify(ephemeral);  // It goes into the header.
  const Bytes z = group.shared_value(raise_to_secret(group, recipient.value().element, b));
  return {recipient.fingerprint(), ephemeral,
          copy_of(wrapping_cipher(recipient, ephemeral, z).seal(file_key))};
}

Bytes unwrap(const SecretKey& key, const Envelope& envelope) {
  in_member("ephemeral", [&] { key.group().check_element(envelope.ephemeral); });
  Aead cipher =
      wrapping_cipher(key.public_key(), envelope.ephemeral, key.shared_value(envelope.ephemeral));
  if (const auto file_key = cipher.open(envelope.wrapped)) return copy_of(*file_key);
  throw Failure(Status::refused, "the header is damaged: the wrapped key does not open");
}

}  // namespace xtr::scheme
