// The field of the traces, GF(P^2) with P = p^m, as the algorithms of this family see it.
//
// Throughout, x' is the conjugate x^P, c is the trace of a base g, c_n that of g^n, so that c_0 = 3
// and c_-n = c_n', and S_n is (c_(n-1), c_n, c_(n+1)).
#pragma once

#include <array>
#include <concepts>

#include "arith/mask.hpp"

namespace xtr::trace {

// A model holds the modulus, and is copyable and immutable. Its elements are plain values with no
// heap; any result may be any operand, so they are bounded by themselves, but need not be unique.
// Every operation is constant time and, on the portable path, adds its products and reductions in
// GF(p) to `tally`. The comments give the multiplications for m = 1.
template <class F>
concept TraceField = std::is_trivially_copyable_v<typename F::Element> &&
    requires(const F& f, const typename F::Element& x, ByteView bytes, Mask mask, Word small) {
  // Canonical bytes: 2m reduced coordinates. Changes of representation are not counted.
  { f.decode(bytes) } -> std::same_as<typename F::Element>;
  { f.encode(x) } -> std::same_as<Bytes>;
  { f.integer(small) } -> std::same_as<typename F::Element>;  // Below 64, but maybe not below p.

  { f.is_zero(x) } -> std::same_as<Mask>;
  { f.select(mask, x, x) } -> std::same_as<typename F::Element>;  // The first if the mask is true.

  { f.conjugate(x) } -> std::same_as<typename F::Element>;
  { f.add(x, x) } -> std::same_as<typename F::Element>;
  { f.subtract(x, x) } -> std::same_as<typename F::Element>;
  { f.multiply(x, x) } -> std::same_as<typename F::Element>;  // 2.5
  { f.invert(x) } -> std::same_as<typename F::Element>;       // 0 for 0. It counts an inversion.

  // x^2 - 2x', which takes c_n to c_2n: 2.
  { f.twice(x) } -> std::same_as<typename F::Element>;
  // cross(x, y, z, w) = xz - yz' + w, which takes (c_u, c_(u-v), c_v, c_(u-2v)) to c_(u+v): 3.
  { f.cross(x, x, x, x) } -> std::same_as<typename F::Element>;
};

// S_n.
template <class Element>
struct Triple {
  Element previous;
  Element middle;
  Element next;
};

// c_u, c_v, c_(u-v) and c_(u-2v).
template <class Element>
using ChainState = std::array<Element, 4>;

class Chain;

// A model may also have a quicker way through a whole ladder, or a whole chain, which is used
// where the first function says so. The contracts are those of climb() and follow_var().
template <class F>
concept HasOwnLadder = requires(const F& f, const typename F::Element& c,
                                const Triple<typename F::Element>& start, WordView n,
                                std::size_t bits) {
  { f.has_own_ladder() } -> std::same_as<bool>;
  { f.own_ladder(c, start, n, bits) } -> std::same_as<Triple<typename F::Element>>;
};

template <class F>
concept HasOwnChain = requires(const F& f, const ChainState<typename F::Element>& start,
                               const Chain& chain) {
  { f.has_own_chain() } -> std::same_as<bool>;
  { f.own_chain_var(start, chain) } -> std::same_as<typename F::Element>;
};

// Whether all the products of a ladder step are made at once, so that steps are what costs time.
template <TraceField F>
bool is_parallel(const F& f) {
  if constexpr (requires { f.is_parallel(); }) return f.is_parallel();
  return false;
}

// An element with its field, so that formulas off the hot paths read as they do on paper. ~x is x'.
template <TraceField F>
struct Value {
  const F& f;
  typename F::Element x;

  Value operator~() const { return {f, f.conjugate(x)}; }
  Value operator+(const Value& other) const { return {f, f.add(x, other.x)}; }
  Value operator-(const Value& other) const { return {f, f.subtract(x, other.x)}; }
  Value operator*(const Value& other) const { return {f, f.multiply(x, other.x)}; }
  Value thrice() const { return *this + *this + *this; }
};

template <TraceField F>
bool equal_var(const F& f, const typename F::Element& a, const typename F::Element& b) {
  return f.is_zero(f.subtract(a, b)).declassify();  // Both are public.
}

}  // namespace xtr::trace
