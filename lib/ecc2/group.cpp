#include "ecc2/group.hpp"

#include "core/failure.hpp"
#include "ecc2/ladder.hpp"

namespace xtr::ecc2 {

void CurveGroup::do_check_element(ByteView element) const {
  validate(element.size() != 1 || element[0] != 0, "the point is the identity");
  validate(element.size() == curve_.encoded_size(), "the point has the wrong length");
  validate(element[0] == 4, "the point does not start with 04");
  const Point p = curve_.decode(element);
  const BinaryField& field = curve_.field();
  validate(field.is_reduced_var(p.x) && field.is_reduced_var(p.y), "a coordinate is not reduced");
  validate(curve_.contains_var(p), "the point is not on the curve");
  validate(has_order_q_var(p, spec().name.empty() && std::ranges::equal(element, generator())),
           "the point does not have order q");
}

// Traces rule out the factors 2 of the cofactor. Any other factor takes a ladder, and so does the
// point that is to prove the curve's order, on which the traces rely.
bool CurveGroup::has_order_q_var(const Point& p, bool proves_order) const {
  if (!curve_.has_odd_order_var(p)) return false;
  return (spec().cofactor <= 4 && !proves_order) ||
         ladder_pair(curve_, p.x, spec().q.to_words(curve_.field().words())).z0.is_zero_var();
}

}  // namespace xtr::ecc2
