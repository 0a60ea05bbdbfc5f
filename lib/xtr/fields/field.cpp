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
    add(out[i], scratch[after(i)], scratch[before(i)]);
    add(out[i], out[i], scratch[3 + i]);
  }
}

bool TraceField::fetch_entry(Word* entry, const batch::TableStep& by) {
  const WordSpan whole(entry, by.pages.width());
  const Word index = by.digits.index[0];
  if (by.indices == batch::Indices::secret) {
    batch::select(whole, by.pages, index);
  } else if (index < by.pages.size()) {
    batch::copy(whole, by.pages[index]);
  } else {
    return false;
  }
  const Mask once = Mask::equal(by.digits.turn[0], 1);
  const Mask again = Mask::equal(by.digits.turn[0], 2);
  const std::size_t size = whole.size() / 6;
  for (Word* m : {entry, entry + 3 * size}) {
    for (std::size_t i = 0; i < size; ++i) {
      const Word old[] = {m[i], m[size + i], m[2 * size + i]};
      repeat<3>([&](std::size_t k) XTR_INLINE {
        m[k * size + i] = once.select(old[before(k)], again.select(old[after(k)], old[k]));
      });
    }
  }
  return true;
}

}  // namespace xtr::trace
