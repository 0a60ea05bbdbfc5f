#pragma once

#include <deque>

#include "session/session.hpp"

namespace xtr::app {

// Takes a stream of items through the parallel loop, a block at a time, in constant memory.
template <class Item>
class Blocks {
 public:
  // `next` returns nothing at the end. Items are read ahead, to learn the size of the job. If it
  // fails, run() does so after the items before that one.
  explicit Blocks(std::function<std::optional<Item>()> next) : next_(std::move(next)) {
    read_ahead(kManyItems);
  }

  // Before run(), the number of items if it is below kManyItems; afterwards, the number in all.
  std::size_t count() const { return count_; }

  // `work` runs on any thread, and the deliveries that it returns run in order.
  void run(Session& session, Progress& progress,
           const std::function<Delivery(std::vector<Item>&)>& work) {
    const std::size_t most_threads = ended_ ? ceil_div(count_, kBlockSize) : kAnyNumber;
    // Each thread may have a file open, the one that delivers two, and the C library one.
    const std::size_t spare =
        spare_descriptors(std::min(threads_of(session.arguments), most_threads) + 2);
    std::size_t done = 0;
    run_in_order(std::max<std::size_t>(spare, 3) - 2, [&]() -> Task {
      read_ahead(kBlockSize);
      if (ahead_.empty()) return {};
      const auto end =
          ahead_.begin() + static_cast<std::ptrdiff_t>(std::min(ahead_.size(), kBlockSize));
      std::vector<Item> block(std::make_move_iterator(ahead_.begin()),
                              std::make_move_iterator(end));
      ahead_.erase(ahead_.begin(), end);
      return [&, items = std::move(block)]() mutable -> Delivery {
        const std::size_t size = items.size();
        return [&, size, deliver = work(items)] {
          deliver();
          progress.show(done += size);
        };
      };
    });
    if (failure_) throw Failure(*failure_);
    session.stats.set_items(count_);
  }

 private:
  void read_ahead(std::size_t size) {
    try {
      while (ahead_.size() < size && !ended_) {
        std::optional<Item> item = next_();
        ended_ = !item;
        if (!item) return;
        ahead_.push_back(std::move(*item));
        ++count_;
      }
    } catch (const Failure& failure) {
      failure_ = failure;
      ended_ = true;
    }
  }

  std::function<std::optional<Item>()> next_;
  std::deque<Item> ahead_;
  std::size_t count_ = 0;
  bool ended_ = false;
  std::optional<Failure> failure_;
};

}  // namespace xtr::app
