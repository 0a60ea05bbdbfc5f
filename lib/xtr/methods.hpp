// The methods of the family. family.cpp has their rows.
#pragma once

#include "xtr/group.hpp"
#include "xtr/powers/walker.hpp"

namespace xtr::trace {

// A Job in an XTR group.
struct TraceJob {
  explicit TraceJob(const Job& given);

  // S_k, which stands for the second base.
  Triple<Trace> second_base_var() const;

  Walker walker() const { return {backend, job.request.steps}; }

  const Job& job;
  const GroupSpec& spec;
  const Backend& backend;
  std::size_t bits;  // Of q.
  Trace c;           // The base.
};

// powers/: those that take one exponent, or one pair, at a time.
Evaluate prepare_ladder(const Job& job);
Evaluate prepare_fibonacci(const Job& job);
Evaluate prepare_split(const Job& job);
Evaluate prepare_frobenius(const Job& job);
Evaluate prepare_full_field(const Job& job);
Evaluate prepare_euclid(const Job& job, Rules rules);
template <Rules kRules>
Evaluate prepare_euclid(const Job& job) {
  return prepare_euclid(job, kRules);
}
Evaluate prepare_two_ladders(const Job& job);
Evaluate prepare_matrix(const Job& job);

// batches/: those that lift the base to GF(P^6), and take traces at the end.
Evaluate prepare_table(const Job& job);
Evaluate prepare_tables(const Job& job);
Evaluate prepare_kway(const Job& job);

}  // namespace xtr::trace
