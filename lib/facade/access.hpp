// What the installed header's classes hide.
#pragma once

#include "arith/cpu.hpp"
#include "core/failure.hpp"
#include "scheme/keys.hpp"
#include "xtr.hpp"

namespace xtr {

struct PublicKey::State {
  scheme::PublicKey key;
};

struct SecretKey::State {
  scheme::SecretKey key;
};

// Keys are held on the quickest path, and are lent on the portable one while `count` runs.
struct Access {
  static PublicKey wrap(const scheme::PublicKey& key);
  static SecretKey wrap(const scheme::SecretKey& key);
  static scheme::PublicKey unwrap(const PublicKey& key);
  static scheme::SecretKey unwrap(const SecretKey& key);

  // The paths for a group that is made now.
  static CpuPaths paths();
};

// Runs `action`, and turns the library's own exception into the public one.
template <class Action>
auto translated(Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    throw Error(static_cast<Error::Kind>(failure.status()), failure.what());
  }
}

}  // namespace xtr
