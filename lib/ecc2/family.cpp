#include "ecc2/family.hpp"

#include "core/hash.hpp"
#include "core/step_log.hpp"
#include "ecc2/affine.hpp"
#include "ecc2/group.hpp"
#include "ecc2/interleaved.hpp"
#include "ecc2/ladder.hpp"
#include "ecc2/named.hpp"
#include "ecc2/parameters/conditions.hpp"
#include "ecc2/parameters/search.hpp"
#include "ecc2/table.hpp"

namespace xtr::ecc2 {
namespace {

using enum MethodKind;

const Curve& curve_of(const Job& job) { return job.in<CurveGroup>().curve(); }
Point base_of(const Job& job) { return curve_of(job).decode(job.base); }

Point second_base(const Job& job) {
  if (job.y) return curve_of(job).decode(job.y->element);
  Exponents padded(curve_of(job).order_bits());
  padded.add(job.k);
  return ladder(curve_of(job), base_of(job), padded[0]);
}

template <Point (&kMultiply)(const Curve&, const Point&, WordView)>
Evaluate one_by_one(const Job& job) {
  return each_power([&curve = curve_of(job), p = base_of(job)](WordView k) {
    return curve.encode(kMultiply(curve, p, k));
  });
}

Point ladder_for(StepLog* log, const Curve& curve, const Point& p, WordView k) {
  return log ? logged_ladder_var(curve, p, k, *log) : ladder(curve, p, k);
}

Evaluate prepare_ladder(const Job& job) {
  const auto power = [&curve = curve_of(job), p = base_of(job), log = job.request.steps](
                         WordView k) { return curve.encode(ladder_for(log, curve, p, k)); };
  return item_by_item(job, each_power(power));
}

Evaluate prepare_table(const Job& job) {
  return by_tables(curve_of(job), {base_of(job)}, job.request.items());
}

Evaluate prepare_tables(const Job& job) {
  return by_tables(curve_of(job), {base_of(job), second_base(job)}, job.request.items());
}

Evaluate prepare_interleaved(const Job& job) {
  const Curve& curve = curve_of(job);
  return [&curve, pair = Interleaved(curve, base_of(job), second_base(job))](const Work& work) {
    std::vector<Projective> sums(work.powers.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] = pair.multiply_var(work.a[i], (*work.b)[i]);
    encode_all(curve, sums, work.powers);
  };
}

// Where a ladder runs across lanes, two of them beat one chain of doublings that does not.
Evaluate prepare_two_ladders(const Job& job) {
  const auto power = [&curve = curve_of(job), g = base_of(job), y = second_base(job),
                      log = job.request.steps](WordView a, WordView b) {
    const Point first = ladder_for(log, curve, g, a);
    return curve.encode(add_var(curve, first, ladder_for(log, curve, y, b)));
  };
  return item_by_item(job, each_pair(power));
}

template <double Costs::*kPerBit>
double for_each_bit(const Job& job) {
  const Curve& curve = curve_of(job);
  return curve.kernels().costs.*kPerBit *
         static_cast<double>(curve.order_bits() * job.request.items());
}

template <int kTables>
double with_tables(const Job& job) {
  return kTables * table_cost(curve_of(job), job.request.items());
}

constexpr Method kMethods[] = {
    {"ladder", constant_time, Serves::one, "one step for each bit", for_each_bit<&Costs::ladder>,
     prepare_ladder},
    {"table", constant_time, Serves::batch, "one product for each window, from a table",
     with_tables<1>, prepare_table},
    {"affine", variable_time, Serves::one, "double and add, with the almost inverse", nullptr,
     one_by_one<double_and_add_var>},
    {"naf", variable_time, Serves::one, "affine, with subtractions too", nullptr,
     one_by_one<add_and_subtract_var>},
    {"interleaved", double_power, Serves::several, "both exponents on one chain of squarings",
     for_each_bit<&Costs::interleaved>, prepare_interleaved},
    {"two-ladders", double_power, Serves::several, "a ladder for each exponent",
     for_each_bit<&Costs::two_ladders>, prepare_two_ladders},
    {"tables", double_power, Serves::batch, "a table for each base", with_tables<2>,
     prepare_tables},
};

Bytes id(const GroupSpec& spec) {
  return hash("group", 32,
              {as_bytes(kFamily.name), field_polynomial(spec).to_bytes(), spec.a.to_bytes(),
               spec.b.to_bytes(), spec.q.to_bytes(), spec.g});
}

// No sieve applies to a curve.
Strength strength(const GroupSpec& spec) {
  Strength estimate = strength_of_sizes(spec.q.bits());
  for (std::size_t divisor = 2; divisor < field_bits(spec); ++divisor) {
    if (field_bits(spec) % divisor == 0)
      estimate.weakness = "its binary field has composite degree";
  }
  return estimate;
}

std::shared_ptr<const Group> make(const GroupSpec& spec, CpuPaths paths) {
  return std::make_shared<CurveGroup>(spec, choose_backend(spec.polynomial, paths));
}

constexpr Member kMembers[] = {Member::polynomial, Member::a, Member::b, Member::cofactor};

}  // namespace

constinit const Family kFamily = {.name = "ecc2",
                                  .members = kMembers,
                                  .named = kNamedCurves,
                                  .methods = kMethods,
                                  .counted = Counted::multiplications,
                                  .foreign = Foreign::openssl_curve,
                                  .has_keys = true,
                                  .recipe = nullptr,
                                  .find_curve_var = find_curve_var,
                                  .id = id,
                                  .check_numbers = check_numbers,
                                  .strength = strength,
                                  .make = make};

}  // namespace xtr::ecc2
