#pragma once

#include <cstddef>
#include <utility>

// For a lambda that is the body of a kernel's loop.
#define XTR_INLINE __attribute__((always_inline))

namespace xtr {

// body(0), ..., body(Count - 1): as straight code if Unroll, and else as a loop. A pragma alone
// cannot depend on a template's argument.
template <std::size_t Count, bool Unroll = true, class Body>
[[gnu::always_inline]] inline void repeat(Body body) {
  if constexpr (Unroll) {
#pragma GCC unroll 128
    for (std::size_t i = 0; i < Count; ++i) body(i);
  } else {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < Count; ++i) body(i);
  }
}

// Calls action.operator()<N>() for the first of the sizes that is at least `least`, or the last.
template <std::size_t N, std::size_t... Larger, class Action>
auto with_size(std::index_sequence<N, Larger...> /*sizes*/, [[maybe_unused]] std::size_t least,
               Action action) {
  if constexpr (sizeof...(Larger) > 0) {
    if (least > N) return with_size(std::index_sequence<Larger...>(), least, action);
  }
  return action.template operator()<N>();
}

}  // namespace xtr
