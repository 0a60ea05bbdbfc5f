#include "core/parallel.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "core/ledger.hpp"
#include "core/method.hpp"

namespace xtr {
namespace {

// The default follows `ulimit -s`: 8 MiB on most systems, and on some too little to work in.
constexpr std::size_t kStackSize = std::size_t{1} << 20;
// What a thread is expected to allocate for its task.
constexpr std::size_t kWorkingSize = std::size_t{4} << 20;

class OrderedLoop {
 public:
  explicit OrderedLoop(const std::function<Task()>& next) : next_(next) {}

  void work() {
    while (!closed_) {
      std::size_t ticket = 0;
      Delivery delivery;
      std::exception_ptr error;
      try {
        const Task task = take(ticket);
        if (!task) return;
        delivery = task();
      } catch (...) {
        error = std::current_exception();  // Nothing may allocate here: memory may be out.
      }
      deliver(ticket, delivery, error);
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

  void deliver(std::size_t ticket, const Delivery& delivery, const std::exception_ptr& error) {
    std::unique_lock lock(delivering_);
    turn_changed_.wait(lock, [&] { return turn_ == ticket; });
    if (!error_) error_ = error;
    try {
      if (!error_) delivery();
    } catch (...) {
      error_ = std::current_exception();
    }
    if (error_) closed_ = true;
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

// A thread that joins in the loop, if the system has one to give.
class Worker {
 public:
  bool start(OrderedLoop& loop) {
    loop_ = &loop;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    started_ = pthread_attr_setstacksize(&attributes, kStackSize) == 0 &&
               pthread_create(&thread_, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
    return started_;
  }

  void finish() {
    if (!started_) return;
    pthread_join(thread_, nullptr);
    merge_ledger(ledger_);
  }

 private:
  static void* run(void* self) {
    Worker& worker = *static_cast<Worker*>(self);
    worker.loop_->work();
    worker.ledger_ = take_ledger();
    return nullptr;
  }

  OrderedLoop* loop_ = nullptr;
  pthread_t thread_{};
  bool started_ = false;
  Ledger ledger_;
};

// Under a limit on memory, stacks must not take the room that the work needs.
std::size_t threads_with_room(std::size_t threads) {
  for (; threads > 1; threads /= 2) {
    const std::size_t size = threads * (kStackSize + kWorkingSize);
    void* const room = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (room == MAP_FAILED) continue;
    munmap(room, size);
    return threads;
  }
  return 1;
}

}  // namespace

void run_in_order(std::size_t threads, const std::function<Task()>& next) {
  OrderedLoop loop(next);
  std::vector<Worker> workers(threads_with_room(threads) - 1);
  for (Worker& worker : workers) {
    if (!worker.start(loop)) break;
  }
  loop.work();
  for (Worker& worker : workers) worker.finish();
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
