#include "groups/generate.hpp"

#include <algorithm>

#include "arith/sieve.hpp"
#include "core/curve_search.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "groups/named.hpp"

namespace xtr::groups {
namespace {

// For one q, the candidates for p, by their number j.
struct Candidates {
  BigNum q;
  std::function<BigNum(std::size_t j)> p;
};

BigNum draw(std::string_view label, std::size_t bits, std::initializer_list<ByteView> parts) {
  const BigNum top = power_of_two(bits - 1);
  return BigNum::from_bytes(hash(label, ceil_div(bits, 8), parts)) % top + top;
}

std::optional<Candidates> standard_candidates(const Sizes& sizes, ByteView seed, std::size_t i) {
  const BigNum q = draw("params/q", sizes.q_bits, {seed, four_bytes(i)}) / 12 * 12 + 7;
  if (q.bits() != sizes.q_bits || !may_be_prime_var(q)) return std::nullopt;
  BigNum c = sizes.family->recipe->p_mod_q(q);
  while (c % 12 != 11) c = c + q;
  return Candidates{
      q, [=, step = q * 12](std::size_t j) {
        const BigNum drawn = draw("params/p", sizes.p_bits, {seed, four_bytes(i), four_bytes(j)});
        return drawn / step * step + c;
      }};
}

// q = r^2 - r + 1 and p = r + kq, with the least k that serves.
std::optional<Candidates> nice_candidates(const Sizes& sizes, ByteView seed, std::size_t i) {
  const BigNum r = draw("params/r", sizes.q_bits, {seed, four_bytes(i)}).sqrt() + 1;
  const BigNum q = r * r - r + 1;
  if (q.bits() != sizes.q_bits || !may_be_prime_var(q)) return std::nullopt;
  const BigNum first = r + (power_of_two(sizes.p_bits - 1) - r + q - 1) / q * q;
  return Candidates{q, [=](std::size_t j) { return first + q * j; }};
}

std::optional<GroupSpec> search(const Sizes& sizes, const Derivation& derivation,
                                const SearchProgress& progress) {
  const auto power = [](std::size_t bits) { return std::size_t{1} << std::min<Word>(bits, 32); };
  const std::size_t q_tries = power(sizes.q_bits + 8);  // Enough to meet each small q many times.
  const std::size_t p_tries = std::min(4 * sizes.p_bits, power(sizes.p_bits - sizes.q_bits));
  const auto candidates_for =
      derivation.search == Search::nice ? nice_candidates : standard_candidates;
  std::size_t tried = 0;
  for (std::size_t i = 0; i < q_tries; ++i) {
    const std::optional<Candidates> candidates =
        candidates_for(sizes, as_bytes(derivation.seed), i);
    for (std::size_t j = 0; candidates && j < p_tries; ++j) {
      if (progress) progress(++tried);
      GroupSpec spec;
      spec.p = candidates->p(j);
      if (spec.p.bits() != sizes.p_bits || spec.p % 3 != 2 || !has_no_small_factor_var(spec.p) ||
          !spec.p.is_prime()) {
        continue;
      }
      // The full test of q waits until here, since many a q has no p.
      if (!candidates->q.is_prime()) break;
      spec.family = sizes.family;
      spec.q = candidates->q;
      spec.m = sizes.family->recipe->m;
      return spec;
    }
  }
  return std::nullopt;
}

// The group of this one's family and sizes that the derivation gives, if there is any.
std::optional<GroupSpec> derive_like_var(const GroupSpec& spec, const Derivation& derivation,
                                         CpuPaths paths, const SearchProgress& progress) {
  if (spec.family->find_curve_var && derivation.search == Search::standard) {
    return identify(spec.family->find_curve_var(
        {field_bits(spec), derivation.seed, paths, usable_cores(), progress}));
  }
  const Sizes sizes = {spec.family, spec.p.bits(), spec.q.bits()};
  std::optional<GroupSpec> primes;
  if (derivation.search == Search::given) {
    if (spec.family->recipe && spec.family->recipe->has_special_searches) primes = spec;
  } else if (in_range(sizes)) {
    primes = search(sizes, derivation, progress);
  }
  if (!primes) return std::nullopt;
  return with_generator_var(*primes, derivation.seed, paths);
}

}  // namespace

bool in_range(const Sizes& sizes) {
  const Recipe* recipe = sizes.family->recipe;
  return recipe != nullptr && sizes.q_bits >= 3 && sizes.q_bits <= kMaxOrderBits &&
         sizes.q_bits + recipe->least_gap <= sizes.p_bits && sizes.p_bits <= recipe->most_p_bits;
}

void check_sizes(const Sizes& sizes) {
  if (in_range(sizes)) return;
  const Recipe& recipe = *sizes.family->recipe;
  throw Failure(
      Status::usage, "the sizes of p and q are out of range",
      "q may have 3 to 1024 bits; p at least " +
          (recipe.least_gap == 0 ? "as many" : std::to_string(recipe.least_gap) + " more") +
          ", and at most " + std::to_string(recipe.most_p_bits));
}

GroupSpec find_primes_var(const Sizes& sizes, const Derivation& derivation,
                          const SearchProgress& progress) {
  check_sizes(sizes);
  if (std::optional<GroupSpec> spec = search(sizes, derivation, progress)) return *spec;
  throw Failure(Status::usage, "no group has primes of these sizes", "ask for more bits");
}

GroupSpec with_generator_var(GroupSpec spec, std::string_view seed, CpuPaths paths) {
  spec.g = spec.family->recipe->generator_var(spec, as_bytes(seed), paths);
  return identify(std::move(spec));
}

void check_derivation_var(const GroupSpec& spec, const Derivation& derivation, CpuPaths paths,
                          const SearchProgress& progress) {
  validate(derive_like_var(spec, derivation, paths, progress) == spec,
           "the group does not come from its seed");
}

}  // namespace xtr::groups
