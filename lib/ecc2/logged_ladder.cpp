#include "core/step_log.hpp"
#include "ecc2/ladder.hpp"

namespace xtr::ecc2 {

// The formulas are those of ladder_steps.hpp.
Point logged_ladder_var(const Curve& curve, const Point& p, WordView k, StepLog& log) {
  const BinaryField& f = curve.field();
  const Poly& c = curve.fourth_root_of_b();
  const bool c_is_one = (c + kPolyOne).is_zero_var();
  const auto turned = [](const LadderPair& s) { return LadderPair{s.x1, s.z1, s.x0, s.z0}; };
  const auto double_and_sum = [&](const LadderPair& s) {
    const Poly t = f.multiply(s.x0, s.z1);
    const Poly u = f.multiply(s.x1, s.z0);
    const Poly z = f.square(t + u);
    return LadderPair{f.square(s.x0 + (c_is_one ? s.z0 : f.multiply(c, s.z0)), 2),
                      f.square(f.multiply(s.x0, s.z0)), f.multiply(p.x, z) + f.multiply(t, u), z};
  };
  LadderPair pair = {kPolyOne, {}, p.x, kPolyOne};
  log.ladder_start();
  for (std::size_t i = curve.order_bits(); i-- > 0;) {
    pair = bits_at(k, i) == 0 ? double_and_sum(pair) : turned(double_and_sum(turned(pair)));
    log.ladder_step(k, i);
  }
  return recover_point(curve, p, pair);
}

}  // namespace xtr::ecc2
