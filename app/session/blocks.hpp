#pragma once

#include <deque>

#include "session/session.hpp"

namespace xtr::app {

// The inputs whose pauses cut a block short, so that what has come is answered. With --stats there
// are none: counts depend on where the blocks end, and must repeat.
class LiveInputs {
 public:
  LiveInputs() = default;
  // Any may be null.
  LiveInputs(const Session& session, std::initializer_list<Input*> inputs) {
    for (Input* input : inputs) {
      if (input != nullptr && !session.stats.wanted()) inputs_.push_back(input);
    }
  }

  void set_patience(Input::Patience patience) const {
    for (Input* input : inputs_) input->set_patience(patience);
  }
  bool are_typed() const { return std::ranges::any_of(inputs_, &Input::is_terminal); }

 private:
  std::vector<Input*> inputs_;
};

// Takes a stream of items through the parallel loop, a block at a time, in constant memory.
template <class Item>
class Blocks {
 public:
  // `next` returns nothing at the end. Items are read ahead, to learn the size of the job. If it
  // fails, run() does so after the items before that one. If a live input throws Paused through it,
  // it is called again later, and must go on from there.
  explicit Blocks(std::function<std::optional<Item>()> next, LiveInputs live = {})
      : next_(std::move(next)), live_(std::move(live)) {
    read_ahead(kManyItems, kFirstPatience);
  }

  // The number of items. Before run() it is kManyItems if their end is not in sight.
  std::size_t count() const { return ended_ ? count_ : kManyItems; }

  // `work` runs on any thread, and the deliveries that it returns run in order.
  void run(Session& session, Progress& progress,
           const std::function<Delivery(std::vector<Item>&)>& work) {
    const std::size_t most_threads = ended_ ? ceil_div(count_, kBlockSize) : kAnyNumber;
    // Each thread may have a file open, the one that delivers two, and the C library one.
    const std::size_t spare =
        spare_descriptors(std::min(threads_of(session.arguments), most_threads) + 2);
    std::size_t done = 0;
    const bool is_typed = live_.are_typed();
    run_in_order(std::max<std::size_t>(spare, 3) - 2, [&]() -> Task {
      read_ahead(kBlockSize, kPatience);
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
          if (!is_typed) progress.show(done += size);
        };
      };
    });
    if (failure_) throw Failure(*failure_);
    session.stats.set_items(count_);
  }

 private:
  // Enough for a busy writer to refill its pipe, and at first for a short job to show its end.
  static constexpr std::chrono::milliseconds kPatience{1};
  static constexpr std::chrono::milliseconds kFirstPatience{20};

  void read_ahead(std::size_t size, std::chrono::milliseconds patience) {
    if (!ahead_.empty()) live_.set_patience(patience);
    try {
      while (ahead_.size() < size && !ended_) {
        std::optional<Item> item = next_();
        ended_ = !item;
        if (!item) break;
        if (ahead_.empty()) live_.set_patience(patience);
        ahead_.push_back(std::move(*item));
        ++count_;
      }
    } catch (const Paused&) {  // NOLINT(bugprone-empty-catch): the block ends here.
    } catch (const Failure& failure) {
      failure_ = failure;
      ended_ = true;
    }
    live_.set_patience(std::nullopt);
  }

  std::function<std::optional<Item>()> next_;
  LiveInputs live_;
  std::deque<Item> ahead_;
  std::size_t count_ = 0;
  bool ended_ = false;
  std::optional<Failure> failure_;
};

}  // namespace xtr::app
