// The one parallel loop: work goes across threads, and results keep their order.
#pragma once

#include <cstddef>
#include <functional>

namespace xtr {

using Delivery = std::function<void()>;
using Task = std::function<Delivery()>;

// Calls `next` until it returns an empty Task. Tasks run side by side, at most one for each
// thread; calls of `next` run one at a time, and so do deliveries, in the order of their tasks.
// An exception takes the place of a delivery and ends the loop. The threads' counts join the
// caller's ledger. If threads or memory run short, it goes on with fewer threads.
void run_in_order(std::size_t threads, const std::function<Task()>& next);

// The same over [0, count), cut into blocks of kBlockSize.
void run_blocks_in_order(std::size_t threads, std::size_t count,
                         const std::function<Delivery(std::size_t first, std::size_t size)>& work);

// The processors that this process may use.
std::size_t usable_cores();

}  // namespace xtr
