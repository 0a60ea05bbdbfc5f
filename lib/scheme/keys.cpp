#include "scheme/keys.hpp"

#include <mutex>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/ledger.hpp"
#include "core/random.hpp"

namespace xtr::scheme {
namespace {

void check_choice(const UncheckedKey& key) {
  validate(key.choice.value_or(0) <= (key.group->has_next() ? kNoNext : 0),
           "the choice of public_next is out of range");
}

}  // namespace

Bytes key_id(ByteView group_id, ByteView element) { return hash("key", 32, {group_id, element}); }

Fingerprint fingerprint_of(ByteView key_id) {
  Fingerprint fingerprint{};
  std::copy_n(key_id.begin(), fingerprint.size(), fingerprint.begin());
  return fingerprint;
}

struct PublicKey::Recovery {
  explicit Recovery(std::uint8_t index) : choice(index) {}

  std::uint8_t choice;
  std::mutex mutex;
  std::optional<PublicValue> whole;
};

PublicKey::PublicKey(KeyGroupPtr group, ByteView group_id, PublicValue value)
    : group_(std::move(group)), value_(std::move(value)) {
  // This is the half that is published.
  declassify(value_.element);
  declassify(value_.next);
  id_ = key_id(group_id, value_.element);
}

PublicKey::PublicKey(UncheckedKey passed)
    : group_(std::move(passed.group)),
      value_(std::move(passed.value)),
      id_(std::move(passed.id)),
      comment_(std::move(passed.comment)) {
  const std::uint8_t choice = passed.choice.value_or(kNoNext);
  if (group_->has_next() && choice != kNoNext) recovery_ = std::make_shared<Recovery>(choice);
}

PublicKey PublicKey::checked(KeyGroupPtr group, PublicValue value) {
  Bytes id = key_id(group_id(group->spec()), value.element);
  return checked({std::move(group), std::move(id), std::move(value)});
}

PublicKey PublicKey::checked(UncheckedKey key) {
  key.value = key.group->check_public(std::move(key.value));
  check_choice(key);
  return PublicKey(std::move(key));
}

std::vector<Outcome<PublicKey>> PublicKey::check_each(std::vector<UncheckedKey> keys) {
  std::vector<const KeyGroup*> groups(keys.size());
  std::ranges::transform(keys, groups.begin(), [](const auto& key) { return key.group.get(); });
  std::vector<Outcome<PublicKey>> outcomes(keys.size());
  for (const std::vector<std::size_t>& indices : sort_by_group(groups)) {
    std::vector<PublicValue> values;
    values.reserve(indices.size());
    for (const std::size_t i : indices) values.push_back(std::move(keys[i].value));
    const auto failures = groups[indices.front()]->check_publics(values);
    for (std::size_t j = 0; j < indices.size(); ++j) {
      UncheckedKey& key = keys[indices[j]];
      try {
        if (const std::optional<Failure>& failure = failures[j]) throw Failure(*failure);
        check_choice(key);
        key.value = std::move(values[j]);
        outcomes[indices[j]].value = PublicKey(std::move(key));
      } catch (const Failure& failure) {
        outcomes[indices[j]].failure = failure;
      }
    }
  }
  return outcomes;
}

const PublicValue& PublicKey::whole_value_var() const {
  if (!recovery_) return value_;
  const std::lock_guard lock(recovery_->mutex);
  std::optional<PublicValue>& whole = recovery_->whole;
  if (!whole) {
    const std::vector<Bytes> candidates = group_->next_candidates_var(value_.element);
    validate(recovery_->choice < candidates.size(), "the key line chooses no public_next");
    whole = group_->check_public({value_.element, candidates.at(recovery_->choice)});
  }
  return *whole;
}

std::uint8_t PublicKey::choice_var() const {
  if (recovery_) return recovery_->choice;
  if (value_.next.empty()) return group_->has_next() ? kNoNext : 0;
  const std::vector<Bytes> candidates = group_->next_candidates_var(value_.element);
  const auto found = std::ranges::find(candidates, value_.next);
  if (found == candidates.end()) throw std::logic_error("public_next is not among its candidates");
  return static_cast<std::uint8_t>(found - candidates.begin());
}

Fingerprint PublicKey::fingerprint() const { return fingerprint_of(id_); }

PublicKey PublicKey::with_comment(std::string comment) const {
  PublicKey key = *this;
  key.comment_ = std::move(comment);
  return key;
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

std::vector<std::vector<std::size_t>> sort_by_group(std::span<const KeyGroup* const> groups) {
  std::vector<std::vector<std::size_t>> classes;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const auto own = std::ranges::find_if(classes, [&](const std::vector<std::size_t>& indices) {
      const KeyGroup* other = groups[indices.front()];
      return other == groups[i] || other->spec() == groups[i]->spec();
    });
    (own == classes.end() ? classes.emplace_back() : *own).push_back(i);
  }
  return classes;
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
