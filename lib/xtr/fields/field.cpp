#include "xtr/fields/field.hpp"

namespace xtr::trace {

void TraceField::select(Word* out, Mask mask, const Word* if_true, const Word* if_false) const {
  for (std::size_t i = 0; i < words(); ++i) out[i] = mask.select(if_true[i], if_false[i]);
}

void TraceField::apply(const Parts<3>& out, const Parts<6>& m, const Parts<3>& x,
                       const Parts<6>& scratch) const {
  for (std::size_t k = 0; k < 3; ++k) {
    add(scratch[k], x[after(k)], x[before(k)]);
    multiply(scratch[k], m[k], scratch[k]);
    multiply(scratch[3 + k], m[3 + k], x[k]);
  }
  for (std::size_t i = 0; i < 3; ++i) {
    add(out[2 - i], scratch[after(i)], scratch[before(i)]);
    add(out[2 - i], out[2 - i], scratch[3 + i]);
  }
}

Word* TraceField::entry_for(const batch::TableStep& by, Word* spare) {
  const Word index = by.digits.index[0];
  if (by.indices == batch::Indices::known) {
    return index < by.pages.size() ? by.pages[index].data() : nullptr;
  }
  batch::select({spare, by.pages.width()}, by.pages, index);
  return spare;
}

}  // namespace xtr::trace
