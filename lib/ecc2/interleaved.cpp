#include "ecc2/interleaved.hpp"

#include <array>
#include <cstdlib>

#include "ecc2/naf.hpp"

namespace xtr::ecc2 {

Interleaved::Interleaved(const Curve& curve, const Point& g, const Point& y) : curve_(curve) {
  std::vector<Projective> multiples;
  for (const Point& base : {g, y}) {
    multiples.push_back(to_projective(curve, base));
    const Projective step = twice(curve.field(), curve.a_is_one(), multiples.back());
    for (std::size_t i = 1; i < kMultiples; ++i) {
      multiples.push_back(add_var(curve, multiples.back(), step));
    }
  }
  multiples_ = normalize(curve, multiples);
}

Projective Interleaved::multiply_var(WordView a, WordView b) const {
  const std::size_t bits = curve_.order_bits();
  const std::array digits = {naf_var(a, bits, kWidth), naf_var(b, bits, kWidth)};
  Projective sum = {};
  for (std::size_t i = bits + 1; i-- > 0;) {
    if (!sum.z.is_zero_var()) sum = twice(curve_.field(), curve_.a_is_one(), sum);
    for (std::size_t base = 0; base < digits.size(); ++base) {
      const int digit = digits[base][i];
      if (digit == 0) continue;
      const auto& [x, l] = multiples_[base * kMultiples + std::abs(digit) / 2];
      sum = add_var(curve_, sum, LambdaAffine<Poly>{x, digit < 0 ? l + kPolyOne : l});
    }
  }
  return sum;
}

}  // namespace xtr::ecc2
