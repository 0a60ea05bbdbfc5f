#include "facade/access.hpp"

#include "core/ledger.hpp"
#include "groups/registry.hpp"

namespace xtr {
namespace {

// Set while `count` runs on this thread.
thread_local Units* counted = nullptr;

// Made beforehand, since a copy needs no memory.
// NOLINTNEXTLINE(bugprone-throw-keyword-missing)
const Error kOutOfMemory(Error::Kind::io, "out of memory");

template <class Key>
Key moved_if_counting(const Key& key, const KeyGroupPtr& group, CpuPaths paths) {
  if (counted == nullptr) return key;
  counted->add(group->unit());
  return key.on(groups::with_keys(make_group(group->spec(), paths), Status::invalid));
}

template <class Prepared, class Make>
std::shared_ptr<const Prepared> warm_or_new(const Warm<Prepared>& warm, const Unit& unit,
                                            std::size_t tables, Make make) {
  if (counted != nullptr) counted->add(unit);
  const std::shared_ptr<const Prepared> kept = warm.use(counted != nullptr, tables, make);
  return kept ? kept : make(Request{});
}

}  // namespace

PublicKey Access::wrap(const scheme::PublicKey& key) {
  PublicKey wrapped;
  wrapped.state_ =
      std::make_shared<PublicKey::State>(moved_if_counting(key, key.group(), usable_cpu_paths()));
  return wrapped;
}

SecretKey Access::wrap(const scheme::SecretKey& key) {
  SecretKey wrapped;
  wrapped.state_ = std::make_shared<SecretKey::State>(
      moved_if_counting(key, key.public_key().group(), usable_cpu_paths()));
  return wrapped;
}

scheme::PublicKey Access::unwrap(const PublicKey& key) {
  return moved_if_counting(held(key), held(key).group(), {});
}

scheme::SecretKey Access::unwrap(const SecretKey& key) {
  return moved_if_counting(held(key), held(key).public_key().group(), {});
}

// A deterministic signer verifies its own work, so it has a verifier's two tables as well.
std::shared_ptr<const scheme::Signer> Access::signer_for_one(const SecretKey& key, Nonce nonce) {
  const Unit& unit = held(key).group().unit();
  const bool deterministic = nonce == Nonce::deterministic;
  return warm_or_new(deterministic ? key.state_->deterministic_signer : key.state_->signer, unit,
                     deterministic ? 3 : 1, [&](const Request& request) {
                       return std::make_shared<const scheme::Signer>(
                           unwrap(key), scheme::SigningOptions{deterministic, request});
                     });
}

std::shared_ptr<const scheme::Verifier> Access::verifier_for_one(const PublicKey& key) {
  const Unit& unit = held(key).group()->unit();
  return warm_or_new(key.state_->verifier, unit, 2, [&](const Request& request) {
    const scheme::PublicKey trusted = unwrap(key);
    return std::make_shared<const scheme::Verifier>(std::span(&trusted, 1), request);
  });
}

CpuPaths Access::paths() { return counted == nullptr ? usable_cpu_paths() : CpuPaths{}; }

void rethrow_as_error() {
  if (!std::current_exception()) throw;  // The thread is being cancelled.
  try {
    try {
      throw;
    } catch (const Failure& failure) {
      throw Error(static_cast<Error::Kind>(failure.status()), failure.what());
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      throw Error(Error::Kind::io, error.what());
    } catch (...) {
      throw Error(Error::Kind::io, "a stream failed");
    }
  } catch (const std::bad_alloc&) {
    throw Error(kOutOfMemory);
  }
}

Cost count(const std::function<void()>& work) {
  translated([&] {
    if (counted != nullptr) throw Failure(Status::usage, "calls of count cannot nest");
    if (!work) throw Failure(Status::usage, "there is no work to count");
  });
  Units units;
  counted = &units;
  const std::unique_ptr<Units, void (*)(Units*)> ending(
      counted, [](Units* /*units*/) { counted = nullptr; });
  take_ledger();
  work();
  return translated([&] {
    const Ledger ledger = take_ledger();
    return Cost{units.multiplications(ledger[Phase::validate]),
                units.multiplications(ledger[Phase::precompute]),
                units.multiplications(ledger[Phase::exponentiate])};
  });
}

}  // namespace xtr
