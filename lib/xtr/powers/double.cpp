// The double exponentiations that stay among the traces: c_(a+bk) from c and S_k.
#include "xtr/methods.hpp"
#include "xtr/powers/recode.hpp"
#include "xtr/powers/triple.hpp"

namespace xtr::trace {
namespace {

// inner(n) is c_(2^shift k + n), and a second ladder raises that.
template <class Inner>
Evaluate nested_ladders(const TraceJob& t, std::size_t shift, const Inner& inner) {
  const auto power = [walker = t.walker(), &q = t.spec.q, c = t.c, shift, inner](WordView a,
                                                                                 WordView b) {
    const std::optional<Nested> nested = nest_var(a, b, shift, q);
    if (!nested) return walker.ladder(c, a, q.bits()).bytes();
    return walker.ladder(inner(c, nested->inner), nested->outer, q.bits()).bytes();
  };
  return item_by_item(t.job, each_pair(power));
}

}  // namespace

Triple<Trace> TraceJob::second_base_var() const {
  return job.y ? job.in<TraceGroup>().triple_of_var(*job.y) : triple_var(backend, c, job.k, bits);
}

// Unless the method is named, a back end that makes a step's products at once gets rules to suit.
Evaluate prepare_euclid(const Job& job, Rules rules) {
  const TraceJob t(job);
  if (job.request.method.empty() && t.backend.follow_var) rules = Rules::parallel;
  const auto power = [walker = t.walker(), rules,
                      state = double_state(t.c, step_back(t.c, t.second_base_var()))](WordView a,
                                                                                      WordView b) {
    return walker.follow_var(state, Pair{Natural(b), Natural(a)}, rules).bytes();
  };
  return item_by_item(job, each_pair(power));
}

// One ladder carries on from S_(2k+1).
Evaluate prepare_two_ladders(const Job& job) {
  const TraceJob t(job);
  const Triple<Trace> s = t.second_base_var();
  const Triple<Trace> start = {twice(s.middle), cross(s.next, t.c, s.middle, ~s.previous),
                               twice(s.next)};
  return nested_ladders(t, t.bits,
                        [walker = t.walker(), bits = t.bits, start](const Trace& c, WordView n) {
                          return trace_from(walker.climb(c, start, n, bits), n);
                        });
}

// c_(n+k) = S_k M_0^-1 S_n, and the first two factors do not depend on the exponents.
Evaluate prepare_matrix(const Job& job) {
  const TraceJob t(job);
  const Triple<Trace> column = centre_column_var(t.c, t.second_base_var());
  return nested_ladders(
      t, 0, [walker = t.walker(), bits = t.bits, column](const Trace& c, WordView n) {
        const Triple<Trace> s = walker.triple_var(c, n, bits);
        return s.previous * column.previous + s.middle * column.middle + s.next * column.next;
      });
}

}  // namespace xtr::trace
