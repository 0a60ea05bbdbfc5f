// Whether a trace is that of an element of order q, at half the length of c_q = 3.
//
// With q = a^2 + ab + b^2 and D = gcd(a^2 - b^2, (P^2 - 1)(P^2 - P + 1)), that is so exactly if
// c_a = c_b and c_D is not 3. docs/xtr.md has the proof.
#pragma once

#include <mutex>

#include "xtr/powers/pair_chain.hpp"
#include "xtr/powers/walk.hpp"

namespace xtr::trace {

struct OrderPlan {
  std::vector<Step> steps;  // To c_a and c_b.
  Natural exception;        // D
};

// By a search of that width.
OrderPlan find_order_plan_var(const GroupSpec& spec, Measure measure, std::size_t width);
// For a named group, what a wide search has found. For any other, by a narrow one.
OrderPlan order_plan_var(const GroupSpec& spec, Measure measure);

// It plans at first use, which a group that only signs never comes to. Threads may share one.
class OrderCheck {
 public:
  OrderCheck(const GroupSpec& spec, const Backend& backend) : spec_(spec), backend_(backend) {}

  // Fails with Status::invalid unless every lane of c passes.
  void check_var(const Trace& c) const;

 private:
  const OrderPlan& plan_for(Measure measure) const;

  const GroupSpec& spec_;
  const Backend& backend_;
  mutable std::mutex planning_;
  mutable std::array<std::optional<OrderPlan>, 2> plans_;
};

}  // namespace xtr::trace
