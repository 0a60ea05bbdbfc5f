// The ladder and the chains, on whichever back end a group has.
#pragma once

#include "xtr/backend.hpp"
#include "xtr/fields/trace.hpp"
#include "xtr/powers/chain.hpp"

namespace xtr::trace {

// As Backend::climb. Bit 0 is left to the caller: from S_1, the triple begins with c_n if n is
// even, and has it in the middle if n is odd.
Triple<Trace> climb(const Backend& backend, const Trace& c, Triple<Trace> start, WordView n,
                    std::size_t bits);
Triple<Trace> climb(const Backend& backend, const Trace& c, WordView n, std::size_t bits);

// c_n and c_(n+1), from what climb() made of n.
Trace trace_from(const Triple<Trace>& s, WordView n);
Trace next_trace_from(const Triple<Trace>& s, WordView n);

// c_n, for n below 2^bits.
Trace ladder(const Backend& backend, const Trace& c, WordView n, std::size_t bits);
// S_(n-1) from S_n, by the recurrence: 3M.
Triple<Trace> step_back(const Trace& c, const Triple<Trace>& s);
// S_n, for n below 2^bits.
Triple<Trace> triple_var(const Backend& backend, const Trace& c, WordView n, std::size_t bits);

// c_u, c_v, c_(u-v) and c_(u-2v).
using ChainState = std::array<Trace, kStateSlots>;
// The state for Algorithm 5.1, with u = v = 1.
inline ChainState single_state(const Trace& c) { return {c, c, c.integer(3), ~c}; }
// The state with u = k and v = 1, from S_(k-1).
inline ChainState double_state(const Trace& c, const Triple<Trace>& before) {
  return {before.next, c, before.middle, before.previous};
}
// Whether the back end can make all the products of a step on this element at once.
inline bool can_spread(const Backend& backend, const Trace& c) {
  return backend.follow_var && &c.field() == &backend.field();
}
// If not `is_spread`, by the operations of the state's field, which may be that of the lanes.
ChainState follow_var(const Backend& backend, ChainState state, std::span<const Step> steps,
                      bool is_spread);
// The first trace of the state once the chain has been followed.
Trace follow_var(const Backend& backend, const ChainState& start, const Chain& chain);

}  // namespace xtr::trace
