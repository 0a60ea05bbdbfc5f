#include "ecc2/parameters/conditions.hpp"

#include <algorithm>
#include <set>

#include "core/advice.hpp"
#include "core/failure.hpp"
#include "ecc2/named.hpp"

namespace xtr::ecc2 {
namespace {

// A pairing takes the group into GF(2^nk), where logarithms are easier, if q divides 2^nk - 1.
bool has_small_embedding_degree(const BigNum& field_size, const BigNum& q) {
  BigNum power = 1;
  for (std::size_t k = 1; k <= 1000; ++k) {
    power = power * field_size % q;
    if (power == 1) return true;
  }
  return false;
}

}  // namespace

std::vector<std::vector<std::size_t>> named_polynomials() {
  std::set<std::vector<std::size_t>> all;
  for (const NamedGroup& curve : kNamedCurves) {
    std::vector<std::size_t> terms(curve.polynomial.begin(),
                                   std::ranges::find(curve.polynomial, 0));
    terms.push_back(0);
    all.insert(terms);
  }
  return {all.begin(), all.end()};
}

void check_numbers(const GroupSpec& spec) {
  validate(std::ranges::count(named_polynomials(), spec.polynomial) == 1,
           "the polynomial is not that of a named curve", Advice::list_curves);
  validate(spec.a <= 1, "a is not 0 or 1");
  validate(!spec.b.is_zero(), "b is 0, so the curve is singular");
  validate(spec.b.bits() <= field_bits(spec), "b is not reduced");
  validate(spec.cofactor == 2 || spec.cofactor == 4, "the cofactor is not 2 or 4");
  const BigNum size = power_of_two(field_bits(spec));
  const BigNum trace = size + 1 - spec.q * spec.cofactor;
  validate(trace * trace <= size * 4, "the cofactor times q is not within Hasse's bound");
  validate(!has_small_embedding_degree(size, spec.q),
           "the curve's embedding degree is 1,000 or less, which opens it to a pairing attack");
}

}  // namespace xtr::ecc2
