#include "xtr/parameters/conditions.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace xtr::trace {
namespace {

// Each prime that divides n, once.
std::vector<std::size_t> prime_factors(std::size_t n) {
  std::vector<std::size_t> primes;
  for (std::size_t r = 2; n > 1; ++r) {
    if (n % r == 0) primes.push_back(r);
    while (n % r == 0) n /= r;
  }
  return primes;
}

int moebius(std::size_t n) {
  int sign = 1;
  for (const std::size_t r : prime_factors(n)) {
    if (n % (r * r) == 0) return 0;
    sign = -sign;
  }
  return sign;
}

// Han et al., Theorem 3. An element of order `degree` shows by itself that degree + 1 is prime.
bool all_one_is_irreducible(const BigNum& p, std::size_t degree) {
  const Word residue = (p % (degree + 1)).low_word();
  Word power = residue;
  std::size_t order = 1;
  for (; power != 1 && order <= degree; ++order) power = power * residue % (degree + 1);
  return order == degree;
}

// Han et al., Theorem 2: w is no r-th power, for any prime r that divides the degree.
bool binomial_is_irreducible(const BigNum& p, std::size_t degree, const BigNum& w) {
  if (degree % 4 == 0 && p % 4 != 1) return false;
  const std::vector<std::size_t> primes = prime_factors(degree);
  const auto divides_order = [&](std::size_t r) { return p % r == 1; };
  const auto is_power = [&](std::size_t r) { return w.pow_mod(p / r, p) == 1; };
  return std::all_of(primes.begin(), primes.end(), divides_order) &&
         std::none_of(primes.begin(), primes.end(), is_power);
}

}  // namespace

// The product of (1 - X^d)^moebius(n/d) over the divisors d of n, as a power series cut at X^n.
BigNum cyclotomic(std::size_t n, const BigNum& x) {
  std::vector<long> series(n);
  series[0] = 1;
  for (std::size_t d = 1; d < n; ++d) {
    const int exponent = n % d == 0 ? moebius(n / d) : 0;
    for (std::size_t i = n - 1; exponent > 0 && i >= d; --i) series[i] -= series[i - d];
    for (std::size_t i = d; exponent < 0 && i < n; ++i) series[i] += series[i - d];
  }
  BigNum value;
  for (std::size_t i = n; i-- > 0;) {
    const BigNum magnitude = static_cast<Word>(std::abs(series[i]));
    value = series[i] < 0 ? value * x - magnitude : value * x + magnitude;
  }
  return value;
}

bool is_irreducible(const BigNum& p, std::size_t m, const BigNum& binomial) {
  if (p < 3 || m == 0) return false;
  return binomial.is_zero() ? all_one_is_irreducible(p, 2 * m)
                            : binomial_is_irreducible(p, 2 * m, binomial);
}

}  // namespace xtr::trace
