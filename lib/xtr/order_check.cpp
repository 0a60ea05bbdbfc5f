#include "xtr/order_check.hpp"

#include "core/failure.hpp"
#include "xtr/parameters/named.hpp"
#include "xtr/parameters/named_chains.hpp"
#include "xtr/powers/recode.hpp"

namespace xtr::trace {
namespace {

// Under a millisecond for 256 bits, which is little beside a custom group's tests for primes.
constexpr std::size_t kNarrowSearch = 1;

bool is_group(const NamedGroup& named, const GroupSpec& spec) {
  return named.m == spec.m && BigNum::from_hex(named.q) == spec.q &&
         BigNum::from_hex(named.p) == spec.p;
}

}  // namespace

OrderPlan find_order_plan_var(const GroupSpec& spec, Measure measure, std::size_t width) {
  const Lattice lattice(spec);
  const auto [b, a] = std::minmax(lattice.e1(), lattice.e2());
  const BigNum difference = a * a - b * b;
  const BigNum size = spec.p.pow_mod(spec.m, difference);  // P
  const BigNum orders = (size * size - 1) * (size * size - size + 1) % difference;
  return {find_pair_chain_var(natural(a), natural(b), measure, width),
          natural(gcd(difference, orders))};
}

OrderPlan order_plan_var(const GroupSpec& spec, Measure measure) {
  static_assert(std::size(kNamedChains) == std::size(kNamedGroups));
  for (std::size_t i = 0; i < std::size(kNamedGroups); ++i) {
    if (!is_group(kNamedGroups[i], spec)) continue;
    const NamedChains& found = kNamedChains[i];
    OrderPlan plan = {{}, found.exception};
    for (const char letter : measure == Measure::products ? found.by_products : found.by_rounds) {
      plan.steps.push_back(static_cast<Step>(letter - 'a'));
    }
    if (!plan.steps.empty()) return plan;
  }
  return find_order_plan_var(spec, measure, kNarrowSearch);
}

const OrderPlan& OrderCheck::plan_for(Measure measure) const {
  const std::lock_guard lock(planning_);
  std::optional<OrderPlan>& plan = plans_[static_cast<std::size_t>(measure)];
  if (!plan) plan = order_plan_var(spec_, measure);
  return *plan;
}

void OrderCheck::check_var(const Trace& c) const {
  const bool is_spread = can_spread(backend_, c);
  const OrderPlan& plan = plan_for(is_spread ? Measure::rounds : Measure::products);
  const ChainState start = single_state(c);
  const ChainState end = follow_var(backend_, start, plan.steps, is_spread);
  validate(equal_var(end[0], end[1]), "the element does not have order q");
  const Chain to_exception(plan.exception, is_spread ? Rules::parallel : Rules::standard);
  validate(!has_zero_var(follow_var(backend_, start, to_exception) - c.integer(3)),
           "the element does not have order q");
}

}  // namespace xtr::trace
