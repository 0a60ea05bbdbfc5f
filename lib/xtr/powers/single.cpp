// The single exponentiations that stay among the traces.
#include "xtr/fields/quadratic.hpp"
#include "xtr/methods.hpp"
#include "xtr/powers/recode.hpp"
#include "xtr/powers/triple.hpp"

namespace xtr::trace {
namespace {

// Follows the chain for recode(n) from the state.
template <class Recode>
Evaluate by_chains(const TraceJob& t, const ChainState& state, const Recode& recode) {
  const auto power = [walker = t.walker(), state, recode](WordView n) {
    return walker.follow_var(state, recode(n), Rules::standard).bytes();
  };
  return item_by_item(t.job, each_power(power));
}

}  // namespace

TraceJob::TraceJob(const Job& given)
    : job(given),
      spec(given.in<TraceGroup>().spec()),
      backend(given.in<TraceGroup>().backend()),
      bits(spec.q.bits()),
      c(backend.field(), given.base) {}

Evaluate prepare_ladder(const Job& job) {
  TraceJob t(job);
  auto powers = [walker = t.walker(), c = std::move(t.c), bits = t.bits](const Work& work) {
    for (std::size_t i = 0; i < work.powers.size(); ++i) {
      const Triple<Trace> s = walker.climb(c, work.a[i], bits);
      work.powers[i] = trace_from(s, work.a[i]).bytes();
      if (!work.next.empty()) work.next[i] = next_trace_from(s, work.a[i]).bytes();
    }
  };
  return item_by_item(job, std::move(powers));
}

Evaluate prepare_fibonacci(const Job& job) {
  const TraceJob t(job);
  return by_chains(t, single_state(t.c), [](WordView n) { return Natural(n); });
}

// Stam-Lenstra 4.2, after the precomputation of 4.1.
Evaluate prepare_split(const Job& job) {
  const TraceJob t(job);
  const std::size_t half_bits = ceil_div(t.bits, 2);
  const Words ones(Natural::kMaxWords, ~Word{0});
  return by_chains(t, double_state(t.c, climb(t.backend, t.c, ones, half_bits)),
                   [half_bits](WordView n) { return split_var(n, half_bits); });
}

// The same with t = p, after the precomputation of 4.4. c_(p-2) is (cc' - 3 + sqrt D)/2. The paper
// has the owner of the base publish a bit to say which root. Here the right one is that with which
// a vector of the lattice leads to the identity.
Evaluate prepare_frobenius(const Job& job) {
  const TraceJob t(job);
  const Trace& c = t.c;
  const Lattice lattice(t.spec);
  const Trace three = c.integer(3);
  const Trace root = imaginary_root_var(discriminant(c), t.spec.p);
  ChainState state = {~c, c, c, (c * ~c - three + root) * inverse(c.integer(2))};
  if (!equal_var(follow_var(t.backend, state, lattice.shortest_chain_var()), three)) {
    state.back() = ~state.back();
  }
  return by_chains(t, state, [lattice](WordView n) { return lattice.halves_var(n); });
}

}  // namespace xtr::trace
