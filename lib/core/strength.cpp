#include "core/strength.hpp"

#include <algorithm>
#include <bit>

#include "core/failure.hpp"

namespace xtr {
namespace {

constexpr std::size_t kLeastStrongBits = 112;

// Whether n has far fewer nonzero signed binary digits than chance gives. Of b bits, b/3 are
// expected, with a variance of 2b/27; this asks for 8.5 standard deviations less.
bool is_sparse(const BigNum& n) {
  const std::size_t bits = n.bits();
  const Words once = n.to_words(bits / kWordBits + 2);
  const Words thrice = (n * 3).to_words(once.size());
  std::size_t weight = 0;  // The non-adjacent form has a digit wherever n and 3n differ.
  for (std::size_t i = 0; i < once.size(); ++i) weight += std::popcount(once[i] ^ thrice[i]);
  const std::size_t shortfall = bits - std::min(bits, 3 * weight);
  return shortfall * shortfall > 48 * bits;
}

// The sieve can work modulo a multiple of p just as well.
bool has_sparse_multiple(const BigNum& p) {
  for (Word factor = 1; factor < 256; factor += 2) {
    if (is_sparse(p * factor)) return true;
  }
  return false;
}

}  // namespace

Strength strength_of_sizes(std::size_t q_bits, std::size_t field_strength) {
  const std::size_t bits = std::min(q_bits / 2, field_strength);
  if (bits >= kLeastStrongBits) return {bits, ""};
  return {bits, "its strength is estimated at " + std::to_string(bits) + " bits, below " +
                    std::to_string(kLeastStrongBits)};
}

std::size_t prime_field_strength(std::size_t p_bits) {
  if (p_bits >= 3072) return 128;
  if (p_bits >= 2048) return 112;
  return p_bits >= 1024 ? 80 : 0;
}

Strength strength_against_sieves(const GroupSpec& spec, std::size_t field_strength) {
  const BigNum below = power_of_two(spec.p.bits() - 1);
  const BigNum gap = std::min(spec.p - below, below * 2 - spec.p);
  if (gap * gap <= spec.p || (spec.name.empty() && has_sparse_multiple(spec.p)))
    return special_prime();
  return strength_of_sizes(spec.q.bits(), field_strength);
}

void refuse_weak(const Strength& strength, const std::string& group, const std::string& hint) {
  if (strength.weak()) throw Failure(Status::usage, group + " is weak: " + strength.weakness, hint);
}

}  // namespace xtr
