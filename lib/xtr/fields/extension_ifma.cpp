// The ladder over GF(p^2m), with the vector kernels inlined and its state kept in vectors.
#include "arith/extension/vector.hpp"
#include "arith/lanes/ifma.hpp"
#include "xtr/fields/extension.hpp"
#include "xtr/powers/climb.hpp"

namespace xtr::trace {
namespace {

// As much of a TraceField as climb_in() needs.
template <std::size_t L, std::size_t V>
struct InlineField {
  using Kernels = extension::Vector<IfmaLanes, L, V>;
  const extension::Shape& shape;

  void select(Word* out, Mask mask, const Word* x, const Word* y) const {
    Kernels::select(shape, out, mask.word(), x, y);
  }
  void conjugate(Word* out, const Word* x) const { Kernels::conjugate(shape, out, x); }
  void twice(Word* out, const Word* x) const { Kernels::twice(shape, out, x); }
  void cross(Word* out, const Word* x, const Word* y, const Word* z, const Word* w) const {
    Kernels::cross(shape, out, x, y, z, w);
  }

  [[gnu::flatten]] static void climb(const extension::Shape& shape, const Word* base,
                                     const Triple<Word*>& s, WordView n, std::size_t bits) {
    using P = Packs<IfmaLanes, L * V>;
    const auto words = [](typename P::Pack& x) { return reinterpret_cast<Word*>(&x); };
    typename P::Pack c = P::load(base), previous = P::load(s.previous), middle = P::load(s.middle),
                     next = P::load(s.next), first, second, third, fourth;
    climb_in(InlineField{shape}, words(c), {words(previous), words(middle), words(next)},
             {words(first), words(second), words(third), words(fourth)}, OneExponent{n}, bits);
    P::store(s.previous, previous);
    P::store(s.middle, middle);
    P::store(s.next, next);
  }
};

}  // namespace

// Larger elements spend next to nothing between the kernels.
InlineLadder* ifma_inline_ladder(const extension::Shape& shape) {
  const std::size_t vectors = shape.stride / kLanes;
  if (shape.limbs == 1 && vectors == 1) return InlineField<1, 1>::climb;
  if (shape.limbs == 1 && vectors == 2) return InlineField<1, 2>::climb;
  if (shape.limbs == 1 && vectors == 3) return InlineField<1, 3>::climb;
  if (shape.limbs == 2 && vectors == 1) return InlineField<2, 1>::climb;
  return nullptr;
}

}  // namespace xtr::trace
