#pragma once

#include <deque>

#include "core/exponentiation.hpp"
#include "core/parallel.hpp"
#include "session.hpp"

namespace xtr::app {

// Takes a stream of items through the parallel loop, a block at a time, in constant memory.
template <class Item>
class Blocks {
 public:
  // `next` returns nothing at the end. Items are read ahead, to learn the size of the job. If it
  // fails, run() does so after the items before that one.
  explicit Blocks(std::function<std::optional<Item>()> next) : next_(std::move(next)) {
    while (ahead_.size() < kManyItems / kBlockSize && !ended_) ahead_.push_back(read_block());
  }

  // Before run(), the number of items if it is below kManyItems; afterwards, the number in all.
  std::size_t count() const { return count_; }

  // `work` runs on any thread, and the deliveries that it returns run in order.
  void run(Session& session, Progress& progress,
           const std::function<Delivery(std::vector<Item>&)>& work) {
    const std::size_t most_threads = ended_ ? ceil_div(count_, kBlockSize) : kAnyNumber;
    // Each thread may have a file open, the one that delivers two, and the C library one.
    const std::size_t spare = spare_descriptors(std::min(session.threads(), most_threads) + 2);
    std::size_t done = 0;
    run_in_order(std::max<std::size_t>(spare, 3) - 2, [&]() -> Task {
      std::vector<Item> block = take_block();
      if (block.empty()) return {};
      return [&, items = std::move(block)]() mutable -> Delivery {
        const std::size_t size = items.size();
        return [&, size, deliver = work(items)] {
          deliver();
          progress.show(done += size);
        };
      };
    });
    if (failure_) throw Failure(*failure_);
    session.stats().set_items(count_);
  }

 private:
  std::vector<Item> read_block() {
    std::vector<Item> block;
    try {
      while (block.size() < kBlockSize && !ended_) {
        std::optional<Item> item = next_();
        ended_ = !item;
        if (item) block.push_back(std::move(*item));
      }
    } catch (const Failure& failure) {
      failure_ = failure;
      ended_ = true;
    }
    count_ += block.size();
    return block;
  }

  std::vector<Item> take_block() {
    if (ahead_.empty()) return read_block();
    std::vector<Item> block = std::move(ahead_.front());
    ahead_.pop_front();
    return block;
  }

  std::function<std::optional<Item>()> next_;
  std::deque<std::vector<Item>> ahead_;
  std::size_t count_ = 0;
  bool ended_ = false;
  std::optional<Failure> failure_;
};

}  // namespace xtr::app
