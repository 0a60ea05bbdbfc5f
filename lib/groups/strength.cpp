#include "groups/strength.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/failure.hpp"

namespace xtr::groups {
namespace {

constexpr std::size_t kLeastStrongBits = 112;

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

std::size_t prime_field_strength(std::size_t p_bits) {
  if (p_bits >= 3072) return 128;
  if (p_bits >= 2048) return 112;
  return p_bits >= 1024 ? 80 : 0;
}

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

// The forms that the special number field sieve can use. No sieve applies to a curve.
bool has_special_prime(const GroupSpec& spec) {
  if (spec.family == Family::ecc2 || spec.family == Family::montgomery) return false;
  const BigNum below = power_of_two(spec.p.bits() - 1);
  const BigNum gap = std::min(spec.p - below, below * 2 - spec.p);
  const BigNum r = spec.p % spec.q;
  return gap * gap <= spec.p || (spec.family == Family::xtr && r * r < spec.q * 2) ||
         (spec.name.empty() && has_sparse_multiple(spec.p));
}

bool is_composite(std::size_t n) {
  for (std::size_t divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return true;
  }
  return false;
}

}  // namespace

std::size_t field_bits(const GroupSpec& spec) {
  return spec.family == Family::ecc2 ? spec.polynomial.front() : spec.p.bits();
}

Strength strength_of_sizes(Family family, std::size_t field_bits, std::size_t q_bits) {
  std::size_t bits = q_bits / 2;
  if (family == Family::xtr) bits = std::min(bits, sextic_field_strength(field_bits));
  if (family == Family::modp) bits = std::min(bits, prime_field_strength(field_bits));
  if (family == Family::luc) bits = std::min(bits, prime_field_strength(2 * field_bits));
  if (bits >= kLeastStrongBits) return {bits, ""};
  return {bits, "its strength is estimated at " + std::to_string(bits) + " bits, below " +
                    std::to_string(kLeastStrongBits)};
}

Strength strength(const GroupSpec& spec) {
  if (spec.m > 1) return {std::nullopt, "no estimate of strength exists for m > 1"};
  if (has_special_prime(spec)) return {std::nullopt, "its p has a special form"};
  Strength estimate = strength_of_sizes(spec.family, field_bits(spec), spec.q.bits());
  if (spec.family == Family::ecc2 && is_composite(field_bits(spec))) {
    estimate.weakness = "its binary field has composite degree";
  }
  return estimate;
}

void refuse_weak(const Strength& strength, const std::string& group, const std::string& hint) {
  if (strength.weak()) throw Failure(Status::usage, group + " is weak: " + strength.weakness, hint);
}

}  // namespace xtr::groups
