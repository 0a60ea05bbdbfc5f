// Keys. One exists only if it was generated here or has passed every check.
#pragma once

#include <array>

#include "core/family.hpp"

namespace xtr::scheme {

// The first 16 bytes of a key's id.
using Fingerprint = std::array<std::uint8_t, 16>;

Bytes key_id(ByteView group_id, ByteView element);
Fingerprint fingerprint_of(ByteView key_id);

// The choice of a key that lacks its `next`, in a group that has them.
constexpr std::uint8_t kNoNext = 3;

// A public key as it was read.
struct UncheckedKey {
  KeyGroupPtr group;
  Bytes id;
  PublicValue value;
  // In the place of `next`: its index among KeyGroup::next_candidates_var, or 0 if there are none.
  std::optional<std::uint8_t> choice = {};
  std::string comment = {};
};

// One of many results, of which each can fail alone.
template <class Value>
struct Outcome {
  std::optional<Value> value = {};
  std::optional<Failure> failure = {};

  // Or throws the failure.
  const Value& get() const {
    if (failure) throw Failure(*failure);
    return value.value();
  }
};

class PublicKey {
 public:
  // Fails with Status::invalid unless the value is one of the group's.
  static PublicKey checked(KeyGroupPtr group, PublicValue value);
  static PublicKey checked(UncheckedKey key);
  // The same for many, side by side.
  static std::vector<Outcome<PublicKey>> check_each(std::vector<UncheckedKey> keys);

  const KeyGroupPtr& group() const { return group_; }
  // With no `next` if the key came with a choice.
  const PublicValue& value() const { return value_; }
  // With the `next` that a choice stands for. That takes milliseconds, once for all copies of the
  // key. Fails with Status::invalid if the choice is that of no key.
  const PublicValue& whole_value_var() const;
  std::uint8_t choice_var() const;
  bool can_verify() const { return !group_->has_next() || !value_.next.empty() || recovery_; }
  ByteView id() const { return id_; }
  Fingerprint fingerprint() const;
  // Its owner's label for it, or empty. Nothing vouches for it.
  const std::string& comment() const { return comment_; }
  PublicKey with_comment(std::string comment) const;

  // The same key in another object for the same group, such as one on another CPU path.
  PublicKey on(KeyGroupPtr group) const;

 private:
  friend class SecretKey;
  struct Recovery;
  PublicKey(KeyGroupPtr group, ByteView group_id, PublicValue value);
  explicit PublicKey(UncheckedKey passed);

  KeyGroupPtr group_;
  PublicValue value_;
  Bytes id_;
  std::string comment_;
  std::shared_ptr<Recovery> recovery_;  // Only if a choice stands for `next`.
};

class SecretKey {
 public:
  // Fails with Status::invalid unless the bytes are those of a k that the group allows.
  static SecretKey from_bytes(const KeyGroupPtr& group, ByteView secret);
  // The same, and the value must be that of k, which makes any other check of it needless.
  static SecretKey checked(const KeyGroupPtr& group, ByteView secret, const PublicValue& value);
  // Fails with Status::invalid if the value lacks a part that a secret key always comes with.
  static void check_complete(const KeyGroup& group, const PublicValue& value);

  static SecretKey generate(const KeyGroupPtr& group);
  // `generator` is the group's, prepared for secrets.
  static std::vector<SecretKey> generate(const KeyGroupPtr& group, const Powers& generator,
                                         std::size_t count);

  const PublicKey& public_key() const { return public_key_; }
  const KeyGroup& group() const { return *public_key_.group(); }
  const Scalar& scalar() const { return scalar_; }
  Bytes to_bytes() const { return group().scalars()->to_bytes(scalar_); }
  SecretKey on(KeyGroupPtr group) const { return {public_key_.on(std::move(group)), scalar_}; }
  SecretKey with_comment(std::string comment) const {
    return {public_key_.with_comment(std::move(comment)), scalar_};
  }

  // Z of element^k. The element has passed the group's check.
  Bytes shared_value(ByteView element, const Request& request = {}) const;

 private:
  SecretKey(PublicKey public_key, const Scalar& scalar)
      : public_key_(std::move(public_key)), scalar_(scalar) {}
  static std::vector<SecretKey> from_scalars(const KeyGroupPtr& group, const Powers& generator,
                                             std::span<const Scalar> scalars);

  PublicKey public_key_;
  Scalar scalar_;
};

// The indices of the equal groups among these, in the order of their first.
std::vector<std::vector<std::size_t>> sort_by_group(std::span<const KeyGroup* const> groups);

// Bytes beyond the size of q that go into a scalar, so that its bias is below 2^-128.
constexpr std::size_t kScalarMargin = 16;

// A random k that the group allows as a secret.
Scalar random_secret(const KeyGroup& group);

// base^k, in constant time.
Bytes raise_to_secret(const KeyGroup& group, ByteView base, const Scalar& k,
                      const Request& request = {});

}  // namespace xtr::scheme
