// The field's operations for the benchmark, on the coordinates of the generator.
#include <stdexcept>

#include "ecc2/group.hpp"

namespace xtr::ecc2 {
namespace {

// Iterates x <- step(x) + y, which does not fall into a cycle that a branch predictor could learn.
// Then `confirm` checks the last step by other operations, which stay out of the counts.
template <class Step, class Confirm>
Primitive chain(std::string_view name, const Point& start, Step step, Confirm confirm) {
  return {name, [=](std::size_t times) {
            if (times == 0) return;
            Poly x = start.x;
            for (std::size_t i = 1; i < times; ++i) x = step(x) + start.y;
            const Poly result = step(x);
            const Uncounted uncounted;
            const Poly error = confirm(x, result);
            if (!error.is_zero_var()) throw std::logic_error("a field operation went wrong");
          }};
}

}  // namespace

std::vector<Primitive> CurveGroup::primitives() const {
  const BinaryField& field = curve_.field();
  const Point operands = curve_.decode(generator());
  const auto times_x = [&field, operands](const Poly& a) { return field.multiply(a, operands.x); };
  const auto confirm_inverse = [&field](const Poly& a, const Poly& inverse) {
    return field.multiply(a, inverse) + kPolyOne;
  };
  return {
      chain("multiply", operands, times_x,
            [&field, operands](const Poly& a, const Poly& product) {
              return field.multiply(field.square(a), field.square(operands.x)) +
                     field.square(product);
            }),
      chain(
          "square", operands, [&field](const Poly& a) { return field.square(a); },
          [&field](const Poly& a, const Poly& square) { return field.multiply(a, a) + square; }),
      chain(
          "almost-inverse", operands, [&field](const Poly& a) { return field.invert_var(a); },
          confirm_inverse),
      chain(
          "itoh-tsujii", operands, [&field](const Poly& a) { return field.invert(a); },
          confirm_inverse),
  };
}

}  // namespace xtr::ecc2
