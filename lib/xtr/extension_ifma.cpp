// The ladder over GF(p^2m), with the vector kernels inlined and its state kept in vectors.
#include "arith/extension/vector.hpp"
#include "arith/lanes_ifma.hpp"
#include "xtr/extension.hpp"
#include "xtr/ladder.hpp"

namespace xtr::trace {
namespace {

// As much of a TraceField as climb() needs.
template <std::size_t L, std::size_t V>
struct InlineField {
  using Kernels = extension::Vector<IfmaLanes, L, V>;
  struct Element {
    IfmaLanes vectors[L * V];
    Word* words() { return reinterpret_cast<Word*>(vectors); }
    const Word* words() const { return reinterpret_cast<const Word*>(vectors); }
  };

  const extension::Shape& shape;

  static Element load(const Word* words) {
    Element x;
    repeat<L * V>([&](std::size_t i) { x.vectors[i] = IfmaLanes::load(words + i * kLanes); });
    return x;
  }
  static void store(Word* words, const Element& x) {
    repeat<L * V>([&](std::size_t i) { x.vectors[i].store(words + i * kLanes); });
  }

  template <auto kKernel, class... Operands>
  Element run(Operands... operands) const {
    Element result;
    kKernel(shape, result.words(), operands...);
    return result;
  }
  Element select(Mask mask, const Element& x, const Element& y) const {
    return run<Kernels::select>(mask.word(), x.words(), y.words());
  }
  Element conjugate(const Element& x) const { return run<Kernels::conjugate>(x.words()); }
  Element twice(const Element& x) const { return run<Kernels::twice>(x.words()); }
  Element cross(const Element& x, const Element& y, const Element& z, const Element& w) const {
    return run<Kernels::cross>(x.words(), y.words(), z.words(), w.words());
  }
};

template <class F>
[[gnu::flatten]] void climb_in(const extension::Shape& shape, const Word* c, const Triple<Word*>& s,
                               WordView n, std::size_t bits) {
  const Triple<typename F::Element> start{F::load(s.previous), F::load(s.middle), F::load(s.next)};
  const auto [previous, middle, next] = climb(F{shape}, F::load(c), start, n, bits);
  F::store(s.previous, previous);
  F::store(s.middle, middle);
  F::store(s.next, next);
}

}  // namespace

// Larger elements spend next to nothing between the kernels.
ExtensionLadder* ifma_extension_ladder(const extension::Shape& shape) {
  const std::size_t vectors = shape.stride / kLanes;
  if (shape.limbs == 1 && vectors == 1) return climb_in<InlineField<1, 1>>;
  if (shape.limbs == 1 && vectors == 2) return climb_in<InlineField<1, 2>>;
  if (shape.limbs == 1 && vectors == 3) return climb_in<InlineField<1, 3>>;
  if (shape.limbs == 2 && vectors == 1) return climb_in<InlineField<2, 1>>;
  return nullptr;
}

}  // namespace xtr::trace
