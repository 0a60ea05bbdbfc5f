#include "xtr/parameters/extension_search.hpp"

#include <openssl/bn.h>

#include <algorithm>
#include <tuple>

#include "arith/scalar.hpp"
#include "core/advice.hpp"
#include "core/failure.hpp"
#include "xtr/family.hpp"
#include "xtr/parameters/conditions.hpp"
#include "xtr/parameters/factoring.hpp"

namespace xtr::trace {
namespace {

using Progress = std::function<void(std::size_t, std::size_t)>;
using std::to_string;

constexpr std::size_t kMinPrimeBits = 3;
constexpr std::size_t kMinOrderBits = 3;
constexpr std::size_t kCandidates = 1 << 16;  // Values of p, for each kind of polynomial.
constexpr std::size_t kTrialDivisors = 1 << 12;
constexpr std::size_t kTrialDivisorBits = 16;  // Trial division finds factors of this size,
constexpr std::size_t kSmoothBits = 48;        // and at times takes this many bits off a number.
constexpr std::size_t kCurveWork = 2400;
constexpr Word kBinomials = 1 << 10;

void demand(bool holds, const std::string& otherwise, Hint hint = {}) {
  if (!holds) throw Failure(Status::usage, otherwise, hint);
}

// 0 for the all-one polynomial, or else the least w that makes X^2m - w irreducible.
std::optional<BigNum> find_polynomial(const BigNum& p, std::size_t m) {
  if (is_irreducible(p, m, 0)) return 0;
  for (Word w = 2; m > 1 && w < kBinomials && w < p; ++w) {
    if (is_irreducible(p, m, w)) return w;
  }
  return std::nullopt;
}

// Takes the cyclotomic value apart, and keeps the greatest prime factor that may serve as q.
class OrderFinder {
 public:
  OrderFinder(const BigNum& p, const ExtensionRequest& request)
      : n_(6 * request.m), q_bits_(request.q_bits), rest_(cyclotomic(n_, p)) {
    // A prime factor either divides n, and is of no use, or is 1 mod n.
    for (Word d = 2; d <= n_; ++d) divide_out(d);
    for (Word k = 1; k <= kTrialDivisors; ++k) {
      if (divide_out(k * n_ + 1)) offer(k * n_ + 1);
    }
    offer(rest_);
  }

  const std::optional<BigNum>& order() const { return order_; }

  // A few seconds at most: a curve's work grows with its index and with the size of the number.
  void factor_further(const Progress& progress) {
    if (rest_.is_prime()) return;
    const std::size_t limit = kCurveWork / (ceil_div(rest_.bits(), kWordBits) + 12);
    for (std::size_t curve = 0; curve < limit && rest_.bits() > q_bits_; ++curve) {
      progress(curve, limit);
      const BigNum factor = try_curve_var(rest_, curve);
      if (factor == 1 || factor == rest_) continue;
      offer(factor);
      rest_ = rest_ / factor;
      offer(rest_);
      if (rest_.is_prime()) return;
    }
  }

 private:
  bool divide_out(Word d) {
    bool divided = false;
    for (; BN_mod_word(rest_.get(), d) == 0; divided = true) rest_ = rest_ / d;
    return divided;
  }

  void offer(const BigNum& factor) {
    if (factor.bits() >= q_bits_ && factor.bits() <= kMaxOrderBits && factor.is_prime()) {
      order_ = std::max(order_.value_or(0), factor);
    }
  }

  std::size_t n_;
  std::size_t q_bits_;
  BigNum rest_;
  std::optional<BigNum> order_;
};

GroupSpec make_spec(std::size_t m, const BigNum& p, const BigNum& binomial, const BigNum& q) {
  GroupSpec spec;
  spec.family = &kFamily;
  spec.m = m;
  spec.p = p;
  spec.binomial = binomial;
  spec.q = q;
  return spec;
}

std::string no_order_found(const ExtensionRequest& request) {
  return "no prime q of " + to_string(request.q_bits) + " to " + to_string(kMaxOrderBits) +
         " bits was found";
}

GroupSpec search_order(const BigNum& p, const ExtensionRequest& request, const Progress& progress) {
  const std::optional<BigNum> binomial = find_polynomial(p, request.m);
  demand(binomial.has_value(),
         "the all-one polynomial of degree " + to_string(2 * request.m) + " is reducible mod p" +
             (request.m > 1 ? ", and so is every binomial" : ""),
         request.m > 1 ? Hint(Advice::search_for_p) : Hint("p must be 2 mod 3"));
  OrderFinder finder(p, request);
  finder.factor_further(progress);
  const std::optional<BigNum>& q = finder.order();
  if (q && binomial) return make_spec(request.m, p, *binomial, *q);
  throw Failure(Status::usage, no_order_found(request) + " for this p",
                Advice::lower_q_or_search_for_p);
}

// A prime q of at least `bits` bits that is 1 mod n, and a root of the cyclotomic polynomial mod q.
std::pair<BigNum, BigNum> order_and_root(std::size_t n, std::size_t bits) {
  BigNum q = (power_of_two(bits - 1) / n + 1) * n + 1;
  while (!q.is_prime()) q = q + n;
  for (Word base = 2;; ++base) {
    BigNum root = BigNum(base).pow_mod(q / n, q);
    if ((cyclotomic(n, root) % q).is_zero()) return {std::move(q), std::move(root)};
  }
}

// Tries the pseudo-Mersenne primes 2^n +- c, with c^2 < p, from the least c up. Where the
// cyclotomic value is too large to yield q, q is chosen first and c keeps to one class mod q.
GroupSpec search_prime(const ExtensionRequest& request, std::size_t value_bits,
                       const Progress& progress) {
  const BigNum top = power_of_two(request.p_bits);
  const bool order_first =
      value_bits > kMaxOrderBits && request.q_bits + kTrialDivisorBits <= request.p_bits / 2;
  demand(order_first || value_bits <= kMaxOrderBits + kSmoothBits ||
             request.q_bits <= kTrialDivisorBits,
         no_order_found(request) + ": it would be a factor of a number of " +
             to_string(value_bits) + " bits, which is too hard to split",
         Advice::lower_p_or_q);
  BigNum q;
  BigNum root;
  if (order_first) std::tie(q, root) = order_and_root(6 * request.m, request.q_bits);
  const auto candidate = [&](std::size_t i) -> std::optional<BigNum> {
    const BigNum c = order_first ? (top - root) % q + q * i : BigNum(i | 1);
    BigNum p = order_first || i % 2 == 0 ? top - c : (top >> 1) + c;
    if (c * c >= p) return std::nullopt;
    return p;
  };

  std::size_t done = 0;
  bool has_field = order_first;
  for (const bool all_one : {true, false}) {
    for (std::size_t i = 0; i < kCandidates; ++i) {
      if (++done % 256 == 0) progress(done, 2 * kCandidates);
      const std::optional<BigNum> p = candidate(i);
      if (!p || is_irreducible(*p, request.m, 0) != all_one || !p->is_prime()) continue;
      const std::optional<BigNum> binomial = find_polynomial(*p, request.m);
      if (!binomial) continue;
      has_field = true;
      const std::optional<BigNum> order = order_first ? q : OrderFinder(*p, request).order();
      if (order) return make_spec(request.m, *p, *binomial, *order);
    }
  }
  demand(has_field,
         "every defining polynomial is reducible for each pseudo-Mersenne p of " +
             to_string(request.p_bits) + " bits",
         Advice::other_p_or_m);
  throw Failure(Status::usage,
                no_order_found(request) + " for any pseudo-Mersenne p of " +
                    to_string(request.p_bits) + " bits",
                Advice::lower_q_or_other_p);
}

}  // namespace

GroupSpec search_extension_var(const ExtensionRequest& request, const Progress& progress) {
  demand(request.m >= 1 && request.m <= kMaxExtension,
         "m is out of range: it must be from 1 to " + to_string(kMaxExtension));
  const std::size_t p_bits = request.p ? request.p->bits() : request.p_bits;
  const std::size_t max_p_bits = kMaxFieldBits / (2 * request.m);
  demand(p_bits >= kMinPrimeBits && p_bits <= max_p_bits,
         "the size of p is out of range: with m = " + to_string(request.m) + " it must be from " +
             to_string(kMinPrimeBits) + " to " + to_string(max_p_bits) + " bits");
  demand(request.q_bits >= kMinOrderBits, "the size of q is out of range: it must be at least " +
                                              to_string(kMinOrderBits) + " bits");
  demand(!request.p || request.p->is_prime(), "p is not prime");

  const BigNum greatest_p = request.p.value_or(power_of_two(p_bits) - 1);
  const std::size_t value_bits = cyclotomic(6 * request.m, greatest_p).bits();
  const std::size_t max_q_bits = std::min(value_bits, kMaxOrderBits);
  demand(request.q_bits <= max_q_bits,
         "q is too large: with this m and p it has at most " + to_string(max_q_bits) + " bits",
         Advice::lower_q);
  return request.p ? search_order(*request.p, request, progress)
                   : search_prime(request, value_bits, progress);
}

}  // namespace xtr::trace
