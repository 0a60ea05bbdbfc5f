#include "modp/family.hpp"

#include "core/failure.hpp"
#include "modp/group.hpp"
#include "modp/methods.hpp"
#include "modp/named.hpp"

namespace xtr::modp {
namespace {

static_assert(kMaxModulusBits <= Modulus::kMaxWords * kWordBits);

using enum MethodKind;
using enum batch::Combination;

// Tables need exponents of a known length.
bool has_order(const Domain& domain) { return domain.scalars() != nullptr; }

constexpr Method kMethods[] = {
    {"window", constant_time, Serves::one, "fixed windows, with masked look-ups", window_cost,
     prepare_window},
    {"kway", constant_time, Serves::bundles, "Seo's k-way batch, with masked look-ups", kway_cost,
     prepare_kway<kConstantTime>},
    {"binary", variable_time, Serves::one, "square and multiply", nullptr, prepare_binary},
    {"psm", variable_time, Serves::bundles, "square and multiply, with shared squarings", nullptr,
     prepare_kway<Variant{none}>},
    {"intersection", variable_time, Serves::bundles, "the batch of M'Raihi and Naccache", nullptr,
     prepare_kway<Variant{direct}>},
    {"chung", variable_time, Serves::bundles, "the batch of Chung et al.", nullptr,
     prepare_kway<Variant{decremental}>},
    {"kway-var", variable_time, Serves::bundles, "Seo's k-way batch, as published", nullptr,
     prepare_kway<Variant{decremental, true}>},
    {"interleaved", double_power, Serves::several, "both exponents on one chain of squarings",
     interleaved_cost, prepare_interleaved},
    {"table", constant_time, Serves::batch, "one product for each window, from a table", table_cost,
     prepare_table, has_order},
    {"tables", double_power, Serves::batch, "a table for each base", tables_cost, prepare_tables,
     has_order},
};

void check_numbers(const GroupSpec& spec) {
  validate(spec.p.bits() <= kMaxFieldBits, "p has more than 4096 bits");
  validate(spec.g.size() == spec.p.bytes(), "g has the wrong length");
  validate(spec.p % spec.q == 1, "q does not divide p - 1");
}

BigNum one(const BigNum& /*q*/) { return 1; }

Bytes generator_var(const GroupSpec& spec, ByteView /*seed*/, CpuPaths /*paths*/) {
  for (Word h = 2;; ++h) {
    const BigNum g = BigNum(h).pow_mod((spec.p - 1) / spec.q, spec.p);
    if (g != 1) return g.to_bytes(spec.p.bytes());
  }
}

Strength strength(const GroupSpec& spec) {
  return strength_against_sieves(spec, prime_field_strength(spec.p.bits()));
}

std::shared_ptr<const Group> make(const GroupSpec& spec, CpuPaths paths) {
  return make_group_on(spec, choose_backend(spec.p, paths));
}

constexpr Member kMembers[] = {Member::p};
constexpr Recipe kRecipe = {.m = 0,
                            .least_gap = 16,
                            .most_p_bits = kMaxFieldBits,
                            .has_special_searches = false,
                            .p_mod_q = one,
                            .field_strength = prime_field_strength,
                            .generator_var = generator_var};

}  // namespace

constinit const Family kFamily = {.name = "modp",
                                  .members = kMembers,
                                  .named = kNamedGroups,
                                  .methods = kMethods,
                                  .counted = Counted::word_products,
                                  .foreign = Foreign::openssl_field,
                                  .has_keys = true,
                                  .recipe = &kRecipe,
                                  .id = prime_group_id,
                                  .check_numbers = check_numbers,
                                  .strength = strength,
                                  .make = make};

std::shared_ptr<const Domain> make_ring(const BigNum& modulus, const BigNum& base, CpuPaths paths) {
  return make_ring_on(modulus, base, choose_backend(modulus, paths));
}

}  // namespace xtr::modp
