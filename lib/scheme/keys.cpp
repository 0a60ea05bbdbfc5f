#include "scheme/keys.hpp"

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/ledger.hpp"
#include "core/random.hpp"

namespace xtr::scheme {

PublicKey::PublicKey(KeyGroupPtr group, ByteView group_id, PublicValue value)
    : group_(std::move(group)), value_(std::move(value)) {
  // This is the half that is published.
  declassify(value_.element);
  declassify(value_.next);
  id_ = hash("key", 32, {group_id, value_.element});
}

PublicKey PublicKey::checked(KeyGroupPtr group, PublicValue value) {
  value = group->check_public(std::move(value));
  const Bytes id = group_id(group->spec());
  return {std::move(group), id, std::move(value)};
}

Fingerprint PublicKey::fingerprint() const {
  Fingerprint fingerprint{};
  std::copy_n(id_.begin(), fingerprint.size(), fingerprint.begin());
  return fingerprint;
}

PublicKey PublicKey::on(KeyGroupPtr group) const {
  if (group->spec() != group_->spec()) throw std::logic_error("a key cannot change its group");
  PublicKey key = *this;
  key.group_ = std::move(group);
  return key;
}

std::vector<SecretKey> SecretKey::from_scalars(const KeyGroupPtr& group, const Powers& generator,
                                               std::span<const Scalar> scalars) {
  Exponents exponents(group->scalars()->bits());
  for (const Scalar& k : scalars) exponents.add(k);
  std::vector<PublicValue> values = generator.public_values(exponents);
  const Bytes id = group_id(group->spec());
  std::vector<SecretKey> keys;
  keys.reserve(scalars.size());
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    keys.push_back({PublicKey(group, id, std::move(values[i])), scalars[i]});
  }
  return keys;
}

SecretKey SecretKey::from_bytes(const KeyGroupPtr& group, ByteView secret) {
  const ScalarField& field = *group->scalars();
  validate(secret.size() == field.bytes(),
           "secret: the length is not " + std::to_string(field.bytes()) + " bytes");
  const Scalar k = field.reduce(secret);
  // A value that is refused is not a key, so these answers give none away.
  validate((field.is_canonical(secret) & ~k.is_zero()).declassify(),
           "secret: it is not between 0 and q");
  validate(group->allows_secret(k).declassify(),
           "secret: it is one of the three values that XTR keys exclude");
  return from_scalars(group, group->prepare(group->generator()), {&k, 1}).front();
}

SecretKey SecretKey::checked(const KeyGroupPtr& group, ByteView secret, const PublicValue& value) {
  const PhaseScope scope(Phase::validate);
  check_complete(*group, value);
  SecretKey key = from_bytes(group, secret);
  const PublicValue& computed = key.public_key().value();
  validate(computed.element == value.element, "public: it does not match the secret");
  validate(computed.next == value.next, "public_next: it does not match the secret");
  return key;
}

void SecretKey::check_complete(const KeyGroup& group, const PublicValue& value) {
  validate(!group.has_next() || !value.next.empty(), "public_next: the member is missing");
}

SecretKey SecretKey::generate(const KeyGroupPtr& group) {
  return generate(group, group->prepare(group->generator()), 1).front();
}

std::vector<SecretKey> SecretKey::generate(const KeyGroupPtr& group, const Powers& generator,
                                           std::size_t count) {
  std::vector<Scalar> scalars(count);
  for (Scalar& k : scalars) k = random_secret(*group);
  return from_scalars(group, generator, scalars);
}

Bytes SecretKey::shared_value(ByteView element, const Request& request) const {
  return group().shared_value(raise_to_secret(group(), element, scalar_, request));
}

Scalar random_secret(const KeyGroup& group) {
  const ScalarField& field = *group.scalars();
  while (true) {
    Scalar k = field.reduce(random_bytes(field.bytes() + kScalarMargin));
    // A draw that is thrown away says nothing about the one that is kept.
    if ((~k.is_zero() & group.allows_secret(k)).declassify()) return k;
  }
}

Bytes raise_to_secret(const KeyGroup& group, ByteView base, const Scalar& k,
                      const Request& request) {
  return std::move(group.prepare(base, request).raise(Exponents(*group.scalars(), k)).front());
}

}  // namespace xtr::scheme
