#include "xtr/family.hpp"

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "xtr/fields/quadratic.hpp"
#include "xtr/methods.hpp"
#include "xtr/parameters/conditions.hpp"
#include "xtr/parameters/named.hpp"

namespace xtr::trace {
namespace {

using enum MethodKind;

double one_by_one(const Job& job) { return static_cast<double>(job.request.items()); }

template <BatchCost Backend::*kCost>
double in_a_batch(const Job& job) {
  const BatchCost& cost = job.in<TraceGroup>().backend().*kCost;
  return cost.setup + cost.each * one_by_one(job);
}

bool is_quadratic(const Domain& domain) {
  return dynamic_cast<const QuadraticField*>(
      &static_cast<const TraceGroup&>(domain).backend().field());
}

constexpr Method kMethods[] = {
    {"ladder", constant_time, Serves::one, "one step for each bit", one_by_one, prepare_ladder},
    {"table", constant_time, Serves::batch, "one product for each window, from a table",
     in_a_batch<&Backend::table>, prepare_table},
    {"kway", constant_time, Serves::bundles, "Seo's k-way batch, with masked look-ups",
     in_a_batch<&Backend::kway>, prepare_kway},
    {"fibonacci", variable_time, Serves::one, "a Euclidean chain from the golden split", nullptr,
     prepare_fibonacci},
    {"split", variable_time, Serves::several, "a double power of half the length", nullptr,
     prepare_split},
    {"frobenius", variable_time, Serves::several, "split, along the Frobenius map; for m = 1",
     nullptr, prepare_frobenius, is_quadratic},
    {"full-field", variable_time, Serves::one, "square and multiply in GF(p^6m)", nullptr,
     prepare_full_field},
    {"euclid", double_power, Serves::several, "a Euclidean chain", one_by_one,
     prepare_euclid<Rules::standard>},
    {"euclid-basic", double_power, Serves::several, "euclid without its optional steps", nullptr,
     prepare_euclid<Rules::basic>},
    {"euclid-extended", double_power, Serves::several, "euclid with more steps to choose from",
     nullptr, prepare_euclid<Rules::extended>},
    {"two-ladders", double_power, Serves::several, "a ladder for each exponent", nullptr,
     prepare_two_ladders},
    {"matrix", double_power, Serves::several, "two ladders, joined by a matrix", nullptr,
     prepare_matrix},
    {"tables", double_power, Serves::batch, "a table for each base", in_a_batch<&Backend::tables>,
     prepare_tables},
};

Bytes id(const GroupSpec& spec) {
  return hash("group", 32,
              {as_bytes(kFamily.name), spec.p.to_bytes(), spec.q.to_bytes(),
               BigNum(spec.m).to_bytes(), spec.binomial.to_bytes(), spec.g});
}

void check_numbers(const GroupSpec& spec) {
  validate(spec.m >= 1 && spec.m <= kMaxExtension, "m is not from 1 to 14");
  validate(2 * spec.m * spec.p.bits() <= kMaxFieldBits, "GF(p^2m) has more than 4096 bits");
  validate(spec.g.size() == 2 * spec.m * spec.p.bytes(), "g has the wrong length");
  validate(spec.m > 1 || spec.binomial.is_zero(), "a binomial needs m > 1");
  validate(spec.binomial < spec.p, "the binomial's constant is not reduced mod p");
  validate(BigNum(6 * spec.m) % spec.q != 0, "q divides 6m");
  validate(cyclotomic(6 * spec.m, spec.p) % spec.q == 0,
           spec.m == 1 ? "q does not divide p^2 - p + 1"
                       : "q does not divide the 6m-th cyclotomic polynomial at p");
  validate(is_irreducible(spec.p, spec.m, spec.binomial),
           spec.m == 1 ? "p is not 2 mod 3" : "the defining polynomial is reducible");
}

// The lesser root of X^2 - X + 1, for q = 7 mod 12: the roots are (1 +- sqrt(-3))/2.
BigNum sixth_root_of_unity(const BigNum& q) {
  const BigNum root = ((q - 3).pow_mod((q + 1) >> 2, q) + 1) * ((q + 1) >> 1) % q;
  return std::min(root, (q + 1 - root) % q);
}

// Guillevic and Singh's simulated cost of the tower number field sieve in GF(p^6), interpolated.
std::size_t sextic_field_strength(std::size_t p_bits) {
  struct Point {
    std::size_t p_bits;
    std::size_t strength;
  };
  constexpr std::array<Point, 8> kPoints = {
      {{0, 0}, {172, 68}, {375, 96}, {509, 112}, {660, 128}, {996, 156}, {1357, 182}, {2047, 212}}};
  for (std::size_t i = 1; i < kPoints.size(); ++i) {
    const Point low = kPoints[i - 1];
    const Point high = kPoints[i];
    if (p_bits > high.p_bits) continue;
    return low.strength +
           (p_bits - low.p_bits) * (high.strength - low.strength) / (high.p_bits - low.p_bits);
  }
  return kPoints.back().strength;
}

// Algorithm 3.11 gives a small p mod q.
Strength strength(const GroupSpec& spec) {
  if (spec.m > 1) return {std::nullopt, "no estimate of strength exists for m > 1"};
  const BigNum r = spec.p % spec.q;
  if (r * r < spec.q * 2) return special_prime();
  return strength_against_sieves(spec, sextic_field_strength(spec.p.bits()));
}

std::shared_ptr<const Group> make(const GroupSpec& spec, CpuPaths paths) {
  return std::make_shared<TraceGroup>(spec, choose_backend(spec, paths));
}

constexpr Member kMembers[] = {Member::m, Member::binomial, Member::p};
constexpr Recipe kRecipe = {.m = 1,
                            .least_gap = 0,
                            .most_p_bits = kMaxFieldBits / 2,
                            .has_special_searches = true,
                            .p_mod_q = sixth_root_of_unity,
                            .field_strength = sextic_field_strength,
                            .generator_var = find_generator_var};

}  // namespace

constinit const Family kFamily = {.name = "xtr",
                                  .members = kMembers,
                                  .named = kNamedGroups,
                                  .methods = kMethods,
                                  .counted = Counted::products_and_reductions,
                                  .foreign = Foreign::cryptopp_xtr,
                                  .has_keys = true,
                                  .recipe = &kRecipe,
                                  .id = id,
                                  .check_numbers = check_numbers,
                                  .strength = strength,
                                  .make = make};

}  // namespace xtr::trace
