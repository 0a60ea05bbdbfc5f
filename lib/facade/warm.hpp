// A key that stays in use earns tables, and keeps them for as long as it lives.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "core/method.hpp"

namespace xtr {

// What the tables of all the keys in a process may take. Past it, a key does without.
constexpr std::size_t kMaxWarmBytes = std::size_t{128} << 20;
// By then a key has spent about what its tables cost to make.
constexpr std::size_t kCallsToEarn = 100;

// A share of kMaxWarmBytes, for some tables.
class Allowance {
 public:
  explicit Allowance(std::size_t tables);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

  bool is_granted() const { return bytes_ > 0; }

 private:
  std::size_t bytes_;
};

// One key's signer or verifier. Threads may share it.
template <class Prepared>
class Warm {
 public:
  // For one more call. Null unless it has been earned; make(request) then makes it, once.
  // `is_counted` has its own, which is on the portable path.
  template <class Make>
  std::shared_ptr<const Prepared> use(bool is_counted, std::size_t tables, Make make) const {
    if (calls_.fetch_add(1, std::memory_order_relaxed) < kCallsToEarn) return nullptr;
    const std::lock_guard lock(mutex_);
    Kept& kept = kept_[is_counted ? 1 : 0];
    if (kept.prepared) return kept.prepared;
    if (!kept.allowance.emplace(tables).is_granted()) return nullptr;
    kept.prepared = make(Request{.count = kManyItems, .one_at_a_time = true});
    return kept.prepared;
  }

 private:
  struct Kept {
    std::optional<Allowance> allowance;
    std::shared_ptr<const Prepared> prepared;
  };

  mutable std::atomic<std::size_t> calls_ = 0;
  mutable std::mutex mutex_;
  mutable std::array<Kept, 2> kept_;
};

}  // namespace xtr
