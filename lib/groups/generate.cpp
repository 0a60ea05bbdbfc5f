#include "groups/generate.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "groups/named.hpp"
#include "groups/sieve.hpp"
#include "xtr/family.hpp"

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

// The lesser root of X^2 - X + 1, for q = 7 mod 12: the roots are (1 +- sqrt(-3))/2.
BigNum sixth_root_of_unity(const BigNum& q) {
  const BigNum root = ((q - 3).pow_mod((q + 1) >> 2, q) + 1) * ((q + 1) >> 1) % q;
  return std::min(root, (q + 1 - root) % q);
}

std::optional<Candidates> standard_candidates(const Sizes& sizes, ByteView seed, std::size_t i) {
  const BigNum q = draw("params/q", sizes.q_bits, {seed, four_bytes(i)}) / 12 * 12 + 7;
  if (q.bits() != sizes.q_bits || !may_be_prime_var(q)) return std::nullopt;
  BigNum c = sizes.family == Family::xtr ? sixth_root_of_unity(q) : 1;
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
      spec.m = sizes.family == Family::xtr ? 1 : 0;
      return spec;
    }
  }
  return std::nullopt;
}

Bytes modp_generator(const GroupSpec& spec) {
  for (Word h = 2;; ++h) {
    const BigNum g = BigNum(h).pow_mod((spec.p - 1) / spec.q, spec.p);
    if (g != 1) return g.to_bytes(spec.p.bytes());
  }
}

}  // namespace

bool in_range(const Sizes& sizes) {
  const bool modp = sizes.family == Family::modp;
  return (modp || sizes.family == Family::xtr) && sizes.q_bits >= 3 &&
         sizes.q_bits <= kMaxOrderBits && sizes.q_bits + (modp ? 16 : 0) <= sizes.p_bits &&
         sizes.p_bits <= (modp ? kMaxFieldBits : kMaxFieldBits / 2);
}

void check_sizes(const Sizes& sizes) {
  if (in_range(sizes)) return;
  throw Failure(Status::usage, "the sizes of p and q are out of range",
                sizes.family == Family::modp
                    ? "q may have 3 to 1024 bits; p at least 16 more, and at most 4096"
                    : "q may have 3 to 1024 bits; p at least as many, and at most 2048");
}

GroupSpec find_primes_var(const Sizes& sizes, const Derivation& derivation,
                          const SearchProgress& progress) {
  check_sizes(sizes);
  if (std::optional<GroupSpec> spec = search(sizes, derivation, progress)) return *spec;
  throw Failure(Status::usage, "no group has primes of these sizes", "ask for more bits");
}

GroupSpec with_generator_var(GroupSpec spec, std::string_view seed, CpuPaths paths) {
  spec.g = spec.family == Family::xtr ? trace::find_generator_var(spec, as_bytes(seed), paths)
                                      : modp_generator(spec);
  return identify(std::move(spec));
}

void check_derivation_var(const GroupSpec& spec, const Derivation& derivation, CpuPaths paths,
                          const SearchProgress& progress) {
  const Sizes sizes = {spec.family, spec.p.bits(), spec.q.bits()};
  std::optional<GroupSpec> primes;
  if (derivation.search == Search::given) {
    if (spec.family == Family::xtr) primes = spec;
  } else if (in_range(sizes)) {
    primes = search(sizes, derivation, progress);
  }
  validate(primes && with_generator_var(*primes, derivation.seed, paths) == spec,
           "the group does not come from its seed");
}

}  // namespace xtr::groups
