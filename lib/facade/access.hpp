// What the installed header's classes hide.
#pragma once

#include "arith/cpu.hpp"
#include "core/failure.hpp"
#include "facade/warm.hpp"
#include "facade/xtr.hpp"
#include "scheme/signature.hpp"

namespace xtr {

struct PublicKey::State {
  explicit State(scheme::PublicKey given) : key(std::move(given)) {}

  scheme::PublicKey key;
  Warm<scheme::Verifier> verifier;
};

struct SecretKey::State {
  explicit State(scheme::SecretKey given) : key(std::move(given)) {}

  scheme::SecretKey key;
  Warm<scheme::Signer> signer;
  Warm<scheme::Signer> deterministic_signer;
};

// Keys are held on the quickest path, and are lent on the portable one while `count` runs.
struct Access {
  static PublicKey wrap(const scheme::PublicKey& key);
  static SecretKey wrap(const scheme::SecretKey& key);
  static scheme::PublicKey unwrap(const PublicKey& key);
  static scheme::SecretKey unwrap(const SecretKey& key);
  // For one item, with the key's tables if it has earned them.
  static std::shared_ptr<const scheme::Signer> signer_for_one(const SecretKey& key, Nonce nonce);
  static std::shared_ptr<const scheme::Verifier> verifier_for_one(const PublicKey& key);

  // As it is held. A key that has been moved from holds none.
  template <class Key>
  static const auto& held(const Key& key) {
    if (key.state_ == nullptr) throw Failure(Status::usage, "the key has been moved from");
    return key.state_->key;
  }

  // The paths for a group that is made now.
  static CpuPaths paths();
};

// Throws the exception that is being handled, as an Error.
[[noreturn]] void rethrow_as_error();

// Every call of the installed header runs inside this.
template <class Action>
auto translated(Action action) {
  try {
    return action();
  } catch (...) {
    rethrow_as_error();
  }
}

}  // namespace xtr
