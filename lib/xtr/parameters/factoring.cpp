#include "xtr/parameters/factoring.hpp"

#include <openssl/bn.h>

#include <bit>
#include <memory>
#include <new>
#include <numeric>
#include <vector>

#include "arith/sieve.hpp"

namespace xtr::trace {
namespace {

constexpr Word kBoundPerCurve = 80;     // The first stage's bound grows by this much a curve,
constexpr Word kSecondStageRatio = 50;  // and the second's is this many times as high.
constexpr Word kGiantStep = 210;

struct Point {
  BigNum x;
  BigNum z;
};

// A Montgomery curve mod n in (X : Z), from Suyama's family, whose orders are multiples of 12.
// Products are Montgomery's; coordinates are projective, so only the curve's constant minds.
class Curve {
 public:
  Curve(const BigNum& n, const BigNum& sigma) : n_(n) {
    if (!montgomery_ || !BN_MONT_CTX_set(montgomery_.get(), n.get(), BigNum::context())) {
      throw std::bad_alloc();
    }
    const BigNum u = sigma * sigma - 5;
    const BigNum v = 4 * sigma;
    start_ = {u * u * u % n, v * v * v % n};
    numerator_ = (v - u) * (v - u) * (v - u) * (3 * u + v) % n;
    denominator_ = 16 * u * u * u * v % n;
  }

  const Point& start() const { return start_; }

  BigNum times(const BigNum& a, const BigNum& b) const {
    return apply(BN_mod_mul_montgomery, a, b, montgomery_.get(), BigNum::context());
  }
  BigNum plus(const BigNum& a, const BigNum& b) const {
    return apply(BN_mod_add_quick, a, b, n_.get());
  }
  BigNum minus(const BigNum& a, const BigNum& b) const {
    return apply(BN_mod_sub_quick, a, b, n_.get());
  }

  Point twice(const Point& a) const {
    const BigNum sum = squared(plus(a.x, a.z));
    const BigNum difference = squared(minus(a.x, a.z));
    const BigNum cross = minus(sum, difference);
    const BigNum scaled = times(difference, denominator_);
    return {times(sum, scaled), times(cross, plus(scaled, times(cross, numerator_)))};
  }

  Point add(const Point& a, const Point& b, const Point& difference) const {
    const BigNum s = times(minus(a.x, a.z), plus(b.x, b.z));
    const BigNum t = times(plus(a.x, a.z), minus(b.x, b.z));
    return {times(difference.z, squared(plus(s, t))), times(difference.x, squared(minus(s, t)))};
  }

  // For k > 0.
  Point multiple(const Point& a, Word k) const {
    Point low = a;
    Point high = twice(a);
    for (Word bit = std::bit_floor(k) >> 1; bit != 0; bit >>= 1) {
      Point& doubled = (k & bit) != 0 ? high : low;
      ((k & bit) != 0 ? low : high) = add(low, high, a);
      doubled = twice(doubled);
    }
    return low;
  }

 private:
  template <class Operation, class... Modulus>
  static BigNum apply(Operation operation, const BigNum& a, const BigNum& b, Modulus... modulus) {
    BigNum result;
    if (!operation(result.get(), a.get(), b.get(), modulus...)) throw std::bad_alloc();
    return result;
  }
  BigNum squared(const BigNum& a) const { return times(a, a); }

  const BigNum& n_;
  std::unique_ptr<BN_MONT_CTX, void (*)(BN_MONT_CTX*)> montgomery_{BN_MONT_CTX_new(),
                                                                   BN_MONT_CTX_free};
  Point start_;
  BigNum numerator_;  // Of (A + 2) / 4.
  BigNum denominator_;
};

// A multiple of each factor of n modulo which the point's order is a prime in the sieve: there
// some giant step meets a baby step, up to sign.
BigNum second_stage(const Curve& curve, const Point& point, const std::vector<bool>& is_prime) {
  std::vector<std::pair<Word, Point>> babies;
  for (Word j = 1; j < kGiantStep / 2; ++j) {
    if (std::gcd(j, kGiantStep) == 1) babies.emplace_back(j, curve.multiple(point, j));
  }
  const Point step = curve.multiple(point, kGiantStep);
  Point giant = step;
  Point next = curve.twice(step);
  BigNum product = 1;
  for (Word k = kGiantStep; k + kGiantStep < is_prime.size(); k += kGiantStep) {
    for (const auto& [j, baby] : babies) {
      if (!is_prime[k - j] && !is_prime[k + j]) continue;
      product = curve.times(
          product, curve.minus(curve.times(giant.x, baby.z), curve.times(baby.x, giant.z)));
    }
    giant = curve.add(next, step, giant);
    std::swap(giant, next);
  }
  return product;
}

}  // namespace

BigNum try_curve_var(const BigNum& n, std::size_t index) {
  const Word bound = kBoundPerCurve * (index + 1);
  const std::vector<bool> is_prime = sieve(bound * kSecondStageRatio);
  const Curve curve(n, index + 6);
  Point point = curve.start();
  for (Word prime = 2; prime <= bound; ++prime) {
    if (!is_prime[prime]) continue;
    for (Word power = prime; power <= bound; power *= prime) point = curve.multiple(point, prime);
  }
  BigNum divisor = gcd(point.z, n);
  return divisor != 1 ? divisor : gcd(second_stage(curve, point, is_prime), n);
}

}  // namespace xtr::trace
