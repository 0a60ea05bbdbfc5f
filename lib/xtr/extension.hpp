// GF(p^2m) as a field of traces, after Han et al. The degree, the polynomial and the kernels are
// run-time values, so the algorithms of this family are built only for two sizes of element.
#pragma once

#include <memory>

#include "arith/extension/arithmetic.hpp"
#include "core/group.hpp"
#include "xtr/field.hpp"

namespace xtr::trace {

// climb(), in place on the words of three elements.
using ExtensionLadder = void(const extension::Shape& shape, const Word* c, const Triple<Word*>& s,
                             WordView n, std::size_t bits);
// For elements as extension::ifma_kernels() keeps them. It may be null.
ExtensionLadder* ifma_extension_ladder(const extension::Shape& shape);

// For fields whose elements take at most kWords words.
template <std::size_t kWords>
class ExtensionField {
 public:
  struct alignas(64) Element {
    Word words[kWords];
  };

  explicit ExtensionField(std::shared_ptr<const extension::Arithmetic> arithmetic,
                          ExtensionLadder* ladder = nullptr)
      : arithmetic_(std::move(arithmetic)), kernels_(arithmetic_->kernels()), ladder_(ladder) {}

  Element decode(ByteView bytes) const {
    Element x{};
    arithmetic_->decode(x.words, bytes);
    return x;
  }
  Bytes encode(const Element& x) const { return arithmetic_->encode(x.words); }
  Element integer(Word value) const { return decode(arithmetic_->integer_bytes(value)); }

  Mask is_zero(const Element& x) const { return Mask::is_zero({x.words, arithmetic_->words()}); }
  Element select(Mask mask, const Element& x, const Element& y) const {
    return run(kernels_.select, mask.word(), x.words, y.words);
  }

  Element conjugate(const Element& x) const { return run(kernels_.conjugate, x.words); }
  Element add(const Element& x, const Element& y) const {
    return run(kernels_.add, x.words, y.words);
  }
  Element subtract(const Element& x, const Element& y) const {
    return run(kernels_.subtract, x.words, y.words);
  }
  Element multiply(const Element& x, const Element& y) const {
    return run(kernels_.multiply, x.words, y.words);
  }
  Element invert(const Element& x) const {
    Element inverse = x;
    arithmetic_->invert(inverse.words);
    return inverse;
  }
  Element twice(const Element& x) const { return run(kernels_.twice, x.words); }
  Element cross(const Element& x, const Element& y, const Element& z, const Element& w) const {
    return run(kernels_.cross, x.words, y.words, z.words, w.words);
  }

  bool has_own_ladder() const { return ladder_ != nullptr; }
  Triple<Element> own_ladder(const Element& c, const Triple<Element>& start, WordView n,
                             std::size_t bits) const {
    Triple<Element> s = start;
    ladder_(arithmetic_->shape(), c.words, {s.previous.words, s.middle.words, s.next.words}, n,
            bits);
    return s;
  }

 private:
  template <class Kernel, class... Operands>
  Element run(Kernel kernel, Operands... operands) const {
    Element result;
    kernel(arithmetic_->shape(), result.words, operands...);
    return result;
  }

  std::shared_ptr<const extension::Arithmetic> arithmetic_;
  extension::Kernels kernels_;
  ExtensionLadder* ladder_;
};

class GroupBase;

// Any m, by the given technique. make_group() takes the quickest.
std::unique_ptr<const GroupBase> make_extension_group(const GroupSpec& spec, CpuPaths paths,
                                                      extension::Technique technique);

// A multiplication by each technique that these paths allow, for the benchmark.
std::vector<Primitive> extension_primitives(const GroupSpec& spec, CpuPaths paths);

}  // namespace xtr::trace
