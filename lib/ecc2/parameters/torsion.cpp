// The points of odd order l are those whose x is a root of the l-th division polynomial.
#include <algorithm>
#include <utility>

#include "ecc2/parameters/count.hpp"

namespace xtr::ecc2 {
namespace {

// In x, with the constant first and no leading zero.
using Polynomial = std::vector<Poly>;

Polynomial trimmed(Polynomial a) {
  while (!a.empty() && a.back().is_zero_var()) a.pop_back();
  return a;
}

Polynomial add(Polynomial a, const Polynomial& b) {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = a[i] + b[i];
  return trimmed(std::move(a));
}

class Polynomials {
 public:
  explicit Polynomials(const BinaryField& field) : f_(field) {}

  Polynomial multiply(const Polynomial& a, const Polynomial& b) const {
    Polynomial product(a.size() + b.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < b.size(); ++j) {
        product[i + j] = product[i + j] + f_.multiply(a[i], b[j]);
      }
    }
    return trimmed(std::move(product));
  }

  // a^3 b
  Polynomial cube_times(const Polynomial& a, const Polynomial& b) const {
    return multiply(multiply(a, a), multiply(a, b));
  }

  // Whether a root of the monic psi is the x of a point of the curve, and not of its twist: it lies
  // in the field, and x + b/x^2 has the trace 0.
  bool has_point_var(const Polynomial& psi, const Poly& b) const {
    const Polynomial x = {{}, kPolyOne};
    Polynomial power = x;
    for (std::size_t i = 0; i < f_.degree(); ++i) power = square_mod(power, psi);
    const Polynomial roots = gcd(psi, add(power, x));
    if (roots.size() == 1) return false;
    // As roots = r + xh, 1/x is h/r. No root of psi is 0.
    const Polynomial inverse =
        multiply({roots.begin() + 1, roots.end()}, {f_.invert_var(roots[0])});
    Polynomial conjugate = remainder(add(x, multiply(square_mod(inverse, roots), {b})), roots);
    Polynomial trace;
    for (std::size_t i = 0; i < f_.degree(); ++i) {
      trace = add(std::move(trace), conjugate);
      conjugate = square_mod(conjugate, roots);
    }
    return gcd(roots, trace).size() > 1;
  }

 private:
  Polynomial remainder(Polynomial a, const Polynomial& monic) const {
    for (; a.size() >= monic.size(); a.pop_back()) {
      Poly* const low = &a[a.size() - monic.size()];
      for (std::size_t i = 0; i + 1 < monic.size(); ++i) {
        if (!monic[i].is_zero_var()) low[i] = low[i] + f_.multiply(a.back(), monic[i]);
      }
    }
    return trimmed(std::move(a));
  }

  Polynomial square_mod(const Polynomial& a, const Polynomial& monic) const {
    Polynomial square(2 * a.size());
    for (std::size_t i = 0; i < a.size(); ++i) square[2 * i] = f_.square(a[i]);
    return remainder(trimmed(std::move(square)), monic);
  }

  Polynomial gcd(Polynomial monic, Polynomial b) const {
    while (!b.empty()) {
      const Polynomial last = std::exchange(monic, multiply(b, {f_.invert_var(b.back())}));
      b = remainder(last, monic);
    }
    return monic;
  }

  const BinaryField& f_;
};

}  // namespace

bool has_small_odd_torsion_var(const BinaryField& field, const Poly& b) {
  const Polynomials ring(field);
  const Polynomial psi_1 = {kPolyOne};
  const Polynomial psi_2 = {{}, kPolyOne};
  const Polynomial psi_3 = {b, {}, {}, kPolyOne, kPolyOne};
  const Polynomial psi_4 = {{}, {}, b, {}, {}, {}, kPolyOne};
  // psi_(2m+1) = psi_m^3 psi_(m+2) + psi_(m+1)^3 psi_(m-1)
  const Polynomial psi_5 = add(ring.cube_times(psi_2, psi_4), ring.cube_times(psi_3, psi_1));
  const Polynomial psi_7 = add(ring.cube_times(psi_3, psi_5), ring.cube_times(psi_4, psi_2));
  return ring.has_point_var(psi_3, b) || ring.has_point_var(psi_5, b) ||
         ring.has_point_var(psi_7, b);
}

}  // namespace xtr::ecc2
