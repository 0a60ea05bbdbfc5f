// GF(p^2) for p = 2 mod 3, in the normal basis (a, a^2) with a^2 + a + 1 = 0. The formulas are
// those of Lenstra-Verheul 2.1, with the shared reductions of Stam-Lenstra 2.1.
#pragma once

#include <optional>

#include "arith/prime_field.hpp"
#include "xtr/field.hpp"
#include "xtr/lane_kernels.hpp"

namespace xtr::trace {

template <std::size_t N>
class QuadraticField {
 public:
  // x1 a + x2 a^2, both reduced.
  struct Element {
    Residue<N> x1;
    Residue<N> x2;
  };

  // With these kernels for the ladder and the chains, or with none.
  explicit QuadraticField(const BigNum& p, std::optional<LaneKernels> kernels = {});

  const PrimeField<N>& base() const { return base_; }

  Element decode(ByteView bytes) const;
  Bytes encode(const Element& x) const;
  Element integer(Word value) const;

  Mask is_zero(const Element& x) const;
  Element select(Mask mask, const Element& if_true, const Element& if_false) const;

  Element conjugate(const Element& x) const { return {x.x2, x.x1}; }
  Element add(const Element& x, const Element& y) const;
  Element subtract(const Element& x, const Element& y) const;
  Element multiply(const Element& x, const Element& y) const;
  Element invert(const Element& x) const;
  Element twice(const Element& x) const;
  Element cross(const Element& x, const Element& y, const Element& z, const Element& w) const;

  // A square root of an element of GF(p) that has none there.
  Element imaginary_root_var(const Element& x, const BigNum& p) const;

  bool is_parallel() const { return lanes_.has_value(); }
  bool has_own_ladder() const { return is_parallel(); }
  bool has_own_chain() const { return is_parallel(); }
  Triple<Element> own_ladder(const Element& c, const Triple<Element>& start, WordView n,
                             std::size_t bits) const;
  Element own_chain_var(const ChainState<Element>& start, const Chain& chain) const;

 private:
  struct Lanes {
    LaneKernels kernels;
    LaneConstants constants;  // Their scale is the R of base_.
  };

  void put(LaneBlock& block, std::size_t place, const Element& x) const;
  Element get(const LaneBlock& block, std::size_t place) const;

  PrimeField<N> base_;
  Residue<N> two_;
  std::optional<Lanes> lanes_;
};

}  // namespace xtr::trace
