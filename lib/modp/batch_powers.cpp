// The batch methods of Seo's thesis. All are one algorithm, less some of its improvements.
#include "batch/schedule.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

using batch::Combination;

struct Variant {
  std::string_view name;
  bool constant_time = false;
  bool shares_multiplicands = false;
  bool intersects = true;  // If not, each exponent is a group of its own.
  Combination combination = Combination::decremental;
};

constexpr Variant kVariants[] = {
    {.name = "kway", .constant_time = true, .shares_multiplicands = true},
    {.name = "kway-var", .shares_multiplicands = true},            // Figure 3.1
    {.name = "chung"},                                             // Section 2.2.4
    {.name = "intersection", .combination = Combination::direct},  // Section 2.2.3
    {.name = "psm", .intersects = false},                          // Figure 2.6
};

const Variant& variant_of(const Plan& plan) {
  for (const Variant& variant : kVariants) {
    if (variant.name == plan.method) return variant;
  }
  return kVariants[0];
}

// A schedule, and the arithmetic to run it on.
struct Strategy {
  const Arithmetic* arithmetic;
  batch::Schedule schedule;
  double cost;
};

double total_cost(const Arithmetic& arithmetic, const batch::CostModel& model,
                  const batch::Schedule& schedule, std::size_t count) {
  const std::size_t groups = ceil_div(count, schedule.group_size);
  const std::size_t size = ceil_div(count, groups);
  const auto exponents = static_cast<double>(ceil_div(groups, arithmetic.lanes()) * size);
  const auto chains = static_cast<double>(ceil_div(count, kBlockSize));
  return exponents * model.per_exponent(size) * arithmetic.costs().product +
         chains * static_cast<double>(model.bits);
}

batch::CostModel cost_model(const Arithmetic& arithmetic, const Variant& variant,
                            std::size_t bits) {
  const Costs& costs = arithmetic.costs();
  return {.bits = bits,
          .element_bytes = arithmetic.words() / arithmetic.lanes() * sizeof(Word),
          .shared = variant.shares_multiplicands ? costs.shared / costs.product : 1,
          .scan = (costs.select + costs.replace) / costs.product,
          .constant_time = variant.constant_time,
          .combination = variant.combination};
}

Strategy choose_strategy(const Engine& engine, const Plan& plan, std::size_t bits) {
  const Variant& variant = variant_of(plan);
  const batch::CostModel model = cost_model(*engine.single, variant, bits);
  batch::CostModel counted = model;
  // Asked for by name on the path that counts, a method gets the thesis's optimum.
  if (!plan.method.empty() && !engine.lanes) counted.scan = 0;
  batch::Schedule schedule = batch::make_schedule(plan, counted);
  if (!variant.intersects) {  // A group is then the exponents that share a chain of squarings.
    schedule = batch::make_schedule({.group_size = 1, .memory = plan.memory}, counted);
    schedule.groups = std::min(schedule.groups, plan.group_size.value_or(schedule.groups));
  }
  const Strategy narrow{engine.single.get(), schedule,
                        total_cost(*engine.single, model, schedule, plan.count)};
  if (!engine.lanes || !variant.constant_time) return narrow;

  const batch::CostModel wide_model = cost_model(*engine.lanes, variant, bits);
  schedule = batch::make_schedule(plan, wide_model);
  schedule.groups -= schedule.groups % engine.lanes->lanes();  // Idle lanes take memory too.
  if (schedule.groups == 0) return narrow;
  const double cost = total_cost(*engine.lanes, wide_model, schedule, plan.count);
  return cost < narrow.cost ? Strategy{engine.lanes.get(), schedule, cost} : narrow;
}

class BatchPowers final : public Powers {
 public:
  BatchPowers(const Job& job, const BigNum& base)
      : engine_(job.engine),
        plan_(job.plan),
        variant_(variant_of(plan_)),
        squares_(engine_.single->make_cells(plan_.precompute ? job.bits : 1)) {
    // Refuse bad options early. What fits in memory depends on the length of the exponents.
    Plan known = plan_;
    if (!job.bits_are_fixed) known.memory.reset();
    choose_strategy(engine_, known, job.bits);
    engine_.single->load_var(squares_[0], base);
    Multiplier m(*engine_.single);
    batch::precompute_squares(m, squares_.cells());
  }

  std::string_view method() const override { return variant_.name; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    const Strategy strategy = choose_strategy(engine_, plan_, exponents.bits());
    std::vector<Bytes> powers(exponents.size());
    for (const batch::Partition& partition : strategy.schedule.cut(exponents)) {
      raise_batch(*strategy.arithmetic, partition, powers);
    }
    return powers;
  }

  void raise_batch(const Arithmetic& arithmetic, const batch::Partition& partition,
                   std::vector<Bytes>& powers) const {
    Multiplier m(arithmetic, variant_.shares_multiplicands);
    const ResidueStore power = engine_.single->make_cells(1);
    const ResidueStore in_lanes = arithmetic.make_cells(1);
    // It reads the squares that are stored, and makes the rest.
    const auto chain = [&](std::size_t position, auto use) {
      if (position < squares_.size()) Multiplier::copy(power[0], squares_[position]);
      const bool goes_on = position + 1 >= squares_.size() && position + 1 < partition.bits();
      const bool wide = arithmetic.lanes() > 1;
      if (wide) engine_.lanes->broadcast(in_lanes[0], power[0]);
      const auto times = m.by(wide ? in_lanes[0] : power[0]);
      use(times);
      if (goes_on) wide ? engine_.single->square(power[0], power[0]) : times(power[0]);
    };
    const auto emit = [&](WordView plain, batch::Owners owners) {
      for (std::size_t lane = 0; lane < owners.size(); ++lane) {
        powers[owners[lane]] = arithmetic.to_bytes(plain, lane);
      }
    };
    if (variant_.constant_time) {
      const ResidueStore cells = arithmetic.make_cells(cells_for_kway(partition, m.lanes()));
      batch::kway(m, partition, cells.cells(), chain, emit);
    } else {
      const ResidueStore cells = arithmetic.make_cells(cells_for_kway_var(partition));
      batch::kway_var(m, partition, cells.cells(), chain, emit, variant_.combination);
    }
  }

  const Engine& engine_;
  Plan plan_;
  const Variant& variant_;
  ResidueStore squares_;  // g^(2^j)
};

}  // namespace

std::unique_ptr<const Powers> prepare_batch(const Job& job, const BigNum& base) {
  return std::make_unique<BatchPowers>(job, base);
}

double kway_cost(const Job& job) { return choose_strategy(job.engine, job.plan, job.bits).cost; }

}  // namespace xtr::modp
