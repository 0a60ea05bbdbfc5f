// The walks of walk.hpp, for a job that may have a log of steps. With none, each is the plain walk.
#pragma once

#include "core/step_log.hpp"
#include "xtr/powers/walk.hpp"

namespace xtr::trace {

struct Walker {
  Triple<Trace> climb(const Trace& c, Triple<Trace> start, WordView n, std::size_t bits) const;
  Triple<Trace> climb(const Trace& c, WordView n, std::size_t bits) const;
  Trace ladder(const Trace& c, WordView n, std::size_t bits) const {
    return trace_from(climb(c, n, bits), n);
  }
  Triple<Trace> triple_var(const Trace& c, WordView n, std::size_t bits) const;

  // Follows the chain that `exponents` give: a Natural, or a Pair.
  template <class Start>
  Trace follow_var(const ChainState& state, const Start& exponents, Rules rules) const {
    if (log) return follow_aloud_var(state, explain_var(exponents, rules));
    return trace::follow_var(backend, state, Chain(exponents, rules));
  }
  Trace follow_aloud_var(ChainState state, const std::vector<Explained>& chain) const;

  const Backend& backend;
  StepLog* log;
};

}  // namespace xtr::trace
