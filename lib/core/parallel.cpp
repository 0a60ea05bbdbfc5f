#include "core/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "core/exponentiation.hpp"
#include "core/ledger.hpp"

namespace xtr {
namespace {

class OrderedLoop {
 public:
  explicit OrderedLoop(const std::function<Task()>& next) : next_(next) {}

  void work() {
    while (!closed_) {
      std::size_t ticket = 0;
      Delivery delivery;
      try {
        const Task task = take(ticket);
        if (!task) return;
        delivery = task();
      } catch (...) {
        delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
      }
      deliver(ticket, delivery);
    }
  }

  void rethrow_any_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  Task take(std::size_t& ticket) {
    const std::lock_guard lock(taking_);
    if (drained_) return {};
    ticket = tickets_++;
    drained_ = true;  // It stays so if next_ throws.
    Task task = next_();
    drained_ = !task;
    return task;
  }

  void deliver(std::size_t ticket, const Delivery& delivery) {
    std::unique_lock lock(delivering_);
    turn_changed_.wait(lock, [&] { return turn_ == ticket; });
    try {
      if (!error_) delivery();
    } catch (...) {
      error_ = std::current_exception();
      closed_ = true;
    }
    ++turn_;
    turn_changed_.notify_all();
  }

  const std::function<Task()>& next_;
  std::atomic<bool> closed_ = false;

  std::mutex taking_;
  std::size_t tickets_ = 0;
  bool drained_ = false;

  std::mutex delivering_;
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  std::exception_ptr error_;
};

}  // namespace

void run_in_order(std::size_t threads, const std::function<Task()>& next) {
  OrderedLoop loop(next);
  std::vector<Ledger> ledgers(std::max<std::size_t>(threads, 1) - 1);
  std::vector<std::jthread> helpers;
  helpers.reserve(ledgers.size());
  for (Ledger& ledger : ledgers) {
    helpers.emplace_back([&] {
      loop.work();
      ledger = take_ledger();
    });
  }
  loop.work();
  helpers.clear();
  for (const Ledger& ledger : ledgers) merge_ledger(ledger);
  loop.rethrow_any_error();
}

void run_blocks_in_order(std::size_t threads, std::size_t count,
                         const std::function<Delivery(std::size_t first, std::size_t size)>& work) {
  std::size_t done = 0;
  run_in_order(std::min(threads, ceil_div(count, kBlockSize)), [&]() -> Task {
    const std::size_t first = done;
    const std::size_t size = std::min(kBlockSize, count - first);
    done += size;
    if (size == 0) return {};
    return [&work, first, size] { return work(first, size); };
  });
}

std::size_t usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace xtr
