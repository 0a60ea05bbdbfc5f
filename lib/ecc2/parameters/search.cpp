#include "ecc2/parameters/search.hpp"

#include <algorithm>
#include <mutex>

#include "arith/counters.hpp"
#include "arith/sieve.hpp"
#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "ecc2/affine.hpp"
#include "ecc2/family.hpp"
#include "ecc2/parameters/conditions.hpp"
#include "ecc2/parameters/count.hpp"

namespace xtr::ecc2 {
namespace {

std::vector<std::size_t> polynomial_of_degree(std::size_t degree) {
  std::string degrees;
  for (const std::vector<std::size_t>& polynomial : named_polynomials()) {
    if (polynomial.front() == degree) return polynomial;
    degrees += (degrees.empty() ? "" : ", ") + std::to_string(polynomial.front());
  }
  throw Failure(Status::usage, "no named curve has a field of degree " + std::to_string(degree),
                "the degrees are " + degrees);
}

BigNum candidate(const CurveSearch& search, std::size_t i) {
  if (!search.seed) return i + 1;
  const Bytes drawn =
      hash("params/b", ceil_div(search.degree, 8), {as_bytes(*search.seed), four_bytes(i)});
  return BigNum::from_bytes(drawn) % power_of_two(search.degree);
}

struct Find {
  std::size_t index;
  BigNum q;
};

// Candidates differ a thousandfold in cost, so each thread takes the next as soon as it is free.
// All that come before a find are seen through, and the earliest wins.
Find first_find_var(const CurveSearch& search, const BinaryField& field) {
  std::mutex mutex;
  std::size_t taken = 0;
  std::optional<Find> first;
  const auto work = [&]() -> Delivery {
    const Uncounted uncounted;  // How far the others get depends on timing.
    for (std::unique_lock lock(mutex); !first;) {
      const std::size_t i = taken++;
      if (search.progress) search.progress(taken);
      lock.unlock();
      const std::optional<BigNum> q = prime_quarter_order_var(field, candidate(search, i));
      lock.lock();
      if (q && (!first || i < first->index)) first = {i, *q};
    }
    return [] {};
  };
  std::size_t started = 0;
  run_in_order(search.threads, [&] { return started++ < search.threads ? Task(work) : Task(); });
  return first.value();
}

// 4P, for the first P in the order of x and then y for which that is not the identity.
Bytes generator_var(const Curve& curve, const Poly& b) {
  const BinaryField& f = curve.field();
  for (Poly x = kPolyOne;; ++x.words[0]) {
    const Poly right = x + f.multiply(b, f.square(f.invert_var(x)));  // (y/x)^2 + y/x
    if (f.trace(right) != 0) continue;
    Point p = {x, f.multiply(x, f.half_trace(right))};
    if ((p.y.words[0] ^ x.words[0]) < p.y.words[0]) p = -p;
    const Point g = twice_var(curve, twice_var(curve, p));
    if (!g.x.is_zero_var()) return curve.encode(g);
  }
}

}  // namespace

// 8 divides the order unless b has the trace 1.
std::optional<BigNum> prime_quarter_order_var(const BinaryField& field, const BigNum& b) {
  const Poly element = BinaryField::from_bytes(b.to_bytes());
  if (field.trace(element) == 0 || has_small_odd_torsion_var(field, element)) return std::nullopt;
  BigNum q = count_points_var(field.modulus(), b) >> 2;
  if (!may_be_prime_var(q) || !q.is_prime()) return std::nullopt;
  return q;
}

GroupSpec find_curve_var(const CurveSearch& search) {
  GroupSpec spec;
  spec.family = &kFamily;
  spec.polynomial = polynomial_of_degree(search.degree);
  spec.cofactor = 4;
  const Kernels& kernels = *choose_backend(spec.polynomial, search.paths).kernels;
  const Find find = first_find_var(search, BinaryField(kernels.field));
  spec.b = candidate(search, find.index);
  spec.q = find.q;
  spec.g = generator_var(Curve(spec, kernels), BinaryField::from_bytes(spec.b.to_bytes()));
  return spec;
}

}  // namespace xtr::ecc2
