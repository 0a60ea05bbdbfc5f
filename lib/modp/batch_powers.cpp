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

Strategy strategy_on(const Arithmetic& arithmetic, const Job& job) {
  const Plan& plan = job.plan;
  const Variant& variant = variant_of(plan);
  const Costs& costs = arithmetic.costs();
  // Asked for by name on the path that counts, a method gets the thesis's optimum.
  const bool weighs_passes = plan.method.empty() || job.engine.lanes;
  const batch::CostModel model{
      .bits = job.bits,
      .element_bytes = job.words * sizeof(Word),  // So every CPU refuses the same plans.
      .shared = variant.shares_multiplicands ? costs.shared / costs.product : 1,
      .scan = weighs_passes ? (costs.select + costs.replace) / costs.product : 0,
      .constant_time = variant.constant_time,
      .combination = variant.combination};
  batch::Schedule schedule =
      batch::make_schedule(variant.intersects ? plan : Plan{.group_size = plan.group_size}, model);
  if (!variant.intersects) {  // A group is then the exponents that share a chain of squarings.
    schedule = batch::make_schedule({.group_size = 1, .memory = plan.memory}, model);
    schedule.groups = std::min(schedule.groups, plan.group_size.value_or(schedule.groups));
  }
  // Vector cells are larger than the model's, and idle lanes take memory too.
  const std::size_t lanes = arithmetic.lanes();
  const std::size_t packs = std::min(schedule.groups, kManyItems) * job.words / arithmetic.words();
  schedule.groups = std::max<std::size_t>(packs * lanes, 1);

  const std::size_t groups = std::max<std::size_t>(ceil_div(plan.count, schedule.group_size), 1);
  const std::size_t size = ceil_div(plan.count, groups);
  const auto turns = static_cast<double>(ceil_div(groups, lanes) * size);
  const auto squarings = static_cast<double>(ceil_div(plan.count, kBlockSize) * job.bits);
  return {&arithmetic, schedule, turns * model.per_exponent(size) * costs.product + squarings};
}

Strategy choose_strategy(const Job& job) {
  const Strategy narrow = strategy_on(*job.engine.single, job);
  if (!job.engine.lanes || !variant_of(job.plan).constant_time) return narrow;
  const Strategy wide = strategy_on(*job.engine.lanes, job);
  return wide.schedule.groups > 1 && wide.cost < narrow.cost ? wide : narrow;
}

class BatchPowers final : public Powers {
 public:
  BatchPowers(const Job& job, const BigNum& base)
      : job_(job),
        variant_(variant_of(job.plan)),
        squares_(job_.engine.single->make_cells(job.plan.precompute ? job.bits : 1)) {
    // Refuse bad options early. What fits in memory depends on the length of the exponents.
    Job known = job;
    if (!job.bits_are_fixed) known.plan.memory.reset();
    choose_strategy(known);
    job_.engine.single->load_var(squares_[0], base);
    Multiplier m(*job_.engine.single);
    batch::precompute_squares(m, squares_.cells());
  }

  std::string_view method() const override { return variant_.name; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    Job job = job_;
    job.bits = exponents.bits();
    const Strategy strategy = choose_strategy(job);
    std::vector<Bytes> powers(exponents.size());
    for (const batch::Partition& partition : strategy.schedule.cut(exponents)) {
      raise_batch(*strategy.arithmetic, partition, powers);
    }
    return powers;
  }

  void raise_batch(const Arithmetic& arithmetic, const batch::Partition& partition,
                   std::vector<Bytes>& powers) const {
    Multiplier m(arithmetic, variant_.shares_multiplicands);
    const ResidueStore power = job_.engine.single->make_cells(1);
    const ResidueStore in_lanes = arithmetic.make_cells(1);
    // It reads the squares that are stored, and makes the rest.
    const auto chain = [&](std::size_t position, auto use) {
      if (position < squares_.size()) Multiplier::copy(power[0], squares_[position]);
      const bool goes_on = position + 1 >= squares_.size() && position + 1 < partition.bits();
      const bool wide = arithmetic.lanes() > 1;
      if (wide) job_.engine.lanes->broadcast(in_lanes[0], power[0]);
      const auto times = m.by(wide ? in_lanes[0] : power[0]);
      use(times);
      if (goes_on) wide ? job_.engine.single->square(power[0], power[0]) : times(power[0]);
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

  Job job_;
  const Variant& variant_;
  ResidueStore squares_;  // g^(2^j)
};

}  // namespace

std::unique_ptr<const Powers> prepare_batch(const Job& job, const BigNum& base) {
  return std::make_unique<BatchPowers>(job, base);
}

double kway_cost(const Job& job) { return choose_strategy(job).cost; }

}  // namespace xtr::modp
