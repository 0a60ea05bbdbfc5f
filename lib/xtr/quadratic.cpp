#include "xtr/quadratic.hpp"

#include <utility>

#include "arith/counters.hpp"
#include "xtr/chain.hpp"

namespace xtr::trace {
namespace {

template <std::size_t N>
Residue<N> counted_multiply(const PrimeField<N>& f, const Residue<N>& a, const Residue<N>& b) {
  ++tally.products;
  ++tally.reductions;
  return f.multiply(a, b);
}

template <std::size_t N>
Residue<N> counted_multiply_add(const PrimeField<N>& f, const Residue<N>& a, const Residue<N>& b,
                                const Residue<N>& c, const Residue<N>& d) {
  tally.products += 2;
  ++tally.reductions;
  return f.multiply_add(a, b, c, d);
}

template <std::size_t N>
Product<N> counted_product(const Residue<N>& a, const Residue<N>& b) {
  ++tally.products;
  return PrimeField<N>::product(a, b);
}

template <std::size_t N>
Residue<N> counted_reduce(const PrimeField<N>& f, const Product<N>& x) {
  ++tally.reductions;
  return f.reduce(x);
}

// By windows of four bits.
template <std::size_t N>
Residue<N> power_var(const PrimeField<N>& f, const Residue<N>& x, const BigNum& exponent) {
  std::array<Residue<N>, 16> powers = {f.one(), x};
  for (std::size_t i = 2; i < powers.size(); ++i) powers[i] = counted_multiply(f, powers[i - 1], x);
  Residue<N> power = f.one();
  std::size_t window = 0;
  for (std::size_t i = exponent.bits(); i-- > 0;) {
    power = counted_multiply(f, power, power);
    window = 2 * window + (exponent.bit(i) ? 1 : 0);
    if (window >= powers.size() / 2 || i == 0) {
      power = counted_multiply(f, power, powers[std::exchange(window, 0)]);
    }
  }
  return power;
}

// Tonelli-Shanks, for a square x other than 0. For p = 3 mod 4 it is a single power.
template <std::size_t N>
Residue<N> square_root_var(const PrimeField<N>& f, const Residue<N>& x, const Residue<N>& nonsquare,
                           const BigNum& p) {
  // The data are public.
  const auto is_one = [&](const Residue<N>& y) { return f.is_zero(y - f.one()).declassify(); };
  std::size_t twos = 1;
  while (!p.bit(twos)) ++twos;
  const BigNum odd_part = p >> twos;

  // root^2 = x error, where the order of the error is a power of two below 2^twos.
  const Residue<N> partial = power_var(f, x, odd_part >> 1);
  Residue<N> root = counted_multiply(f, partial, x);
  Residue<N> error = counted_multiply(f, partial, root);
  if (is_one(error)) return root;
  for (Residue<N> unit = power_var(f, nonsquare, odd_part); twos > 1; --twos) {
    Residue<N> sign = error;
    for (std::size_t i = 2; i < twos; ++i) sign = counted_multiply(f, sign, sign);
    const Residue<N> square = counted_multiply(f, unit, unit);
    if (!is_one(sign)) {
      root = counted_multiply(f, root, unit);
      error = counted_multiply(f, error, square);
    }
    unit = square;
  }
  return root;
}

}  // namespace

std::optional<LaneKernels> lane_kernels_for([[maybe_unused]] const BigNum& p,
                                            [[maybe_unused]] CpuPaths paths) {
#ifdef __x86_64__
  if (paths.ifma) return ifma_kernels(p.bits());
#endif
  return std::nullopt;
}

template <std::size_t N>
QuadraticField<N>::QuadraticField(const BigNum& p, std::optional<LaneKernels> kernels)
    : base_(p), two_(base_.integer(2)) {
  if (!kernels) return;
  const BigNum r = power_of_two(N * residue_limb_bits(N)) % p;
  lanes_ = Lanes{*kernels, {LaneModulus(p), lane_limbs(r)}};
}

template <std::size_t N>
auto QuadraticField<N>::decode(ByteView bytes) const -> Element {
  return {base_.decode(bytes.first(base_.bytes())), base_.decode(bytes.last(base_.bytes()))};
}

template <std::size_t N>
Bytes QuadraticField<N>::encode(const Element& x) const {
  Bytes bytes(2 * base_.bytes());
  base_.encode(ByteSpan(bytes).first(base_.bytes()), x.x1);
  base_.encode(ByteSpan(bytes).last(base_.bytes()), x.x2);
  return bytes;
}

// 1 = -a - a^2.
template <std::size_t N>
auto QuadraticField<N>::integer(Word value) const -> Element {
  const Residue<N> negated = base_.settle(-base_.integer(value));
  return {negated, negated};
}

template <std::size_t N>
Mask QuadraticField<N>::is_zero(const Element& x) const {
  return base_.is_zero(x.x1) & base_.is_zero(x.x2);
}

template <std::size_t N>
auto QuadraticField<N>::select(Mask mask, const Element& if_true, const Element& if_false) const
    -> Element {
  Element x = if_false;
  mask.copy_if(x.x1.limbs, if_true.x1.limbs);
  mask.copy_if(x.x2.limbs, if_true.x2.limbs);
  return x;
}

template <std::size_t N>
auto QuadraticField<N>::add(const Element& x, const Element& y) const -> Element {
  return {base_.settle(x.x1 + y.x1), base_.settle(x.x2 + y.x2)};
}

template <std::size_t N>
auto QuadraticField<N>::subtract(const Element& x, const Element& y) const -> Element {
  return {base_.settle(x.x1 - y.x1), base_.settle(x.x2 - y.x2)};
}

// Three products and two reductions, of weight 5.
template <std::size_t N>
auto QuadraticField<N>::multiply(const Element& x, const Element& y) const -> Element {
  const Product<N> shared = counted_product(x.x1 - x.x2, y.x1 - y.x2);
  return {counted_reduce(base_, shared - counted_product(x.x1, y.x1)),
          counted_reduce(base_, shared - counted_product(x.x2, y.x2))};
}

// x' over the norm xx' = x1 (x1 - x2) + x2^2.
template <std::size_t N>
auto QuadraticField<N>::invert(const Element& x) const -> Element {
  ++tally.inversions;
  const Residue<N> scale = base_.invert(counted_multiply_add(base_, x.x1, x.x1 - x.x2, x.x2, x.x2));
  return {counted_multiply(base_, x.x2, scale), counted_multiply(base_, x.x1, scale)};
}

// Two products and two reductions, of weight 4.
template <std::size_t N>
auto QuadraticField<N>::twice(const Element& x) const -> Element {
  return {counted_multiply(base_, x.x2, x.x2 - x.x1 - x.x1 - two_),
          counted_multiply(base_, x.x1, x.x1 - x.x2 - x.x2 - two_)};
}

// Four products and two reductions, of weight 6.
template <std::size_t N>
auto QuadraticField<N>::cross(const Element& x, const Element& y, const Element& z,
                              const Element& w) const -> Element {
  const Residue<N> first =
      counted_multiply_add(base_, z.x1, y.x1 - x.x2 - y.x2, z.x2, x.x2 - x.x1 + y.x2);
  const Residue<N> second =
      counted_multiply_add(base_, z.x1, x.x1 - x.x2 + y.x1, z.x2, y.x2 - x.x1 - y.x1);
  return {base_.settle(first + w.x1), base_.settle(second + w.x2)};
}

// (a - a^2)^2 = -3, which is not a square in GF(p). The element is -x1.
template <std::size_t N>
auto QuadraticField<N>::imaginary_root_var(const Element& x, const BigNum& p) const -> Element {
  const Residue<N> third = base_.decode(((p + 1) / 3).to_bytes());
  const Residue<N> root =
      square_root_var(base_, counted_multiply(base_, x.x1, third), -base_.integer(3), p);
  return {root, base_.settle(-root)};
}

template <std::size_t N>
void QuadraticField<N>::put(LaneBlock& block, std::size_t place, const Element& x) const {
  const std::size_t count = lanes_->constants.modulus.limbs;
  block.put(2 * place, count, base_.canonical(x.x1), residue_limb_bits(N));
  block.put(2 * place + 1, count, base_.canonical(x.x2), residue_limb_bits(N));
}

template <std::size_t N>
auto QuadraticField<N>::get(const LaneBlock& block, std::size_t place) const -> Element {
  const std::size_t count = lanes_->constants.modulus.limbs;
  Element x;
  block.get(2 * place, count, x.x1.limbs, residue_limb_bits(N));
  block.get(2 * place + 1, count, x.x2.limbs, residue_limb_bits(N));
  return x;
}

template <std::size_t N>
auto QuadraticField<N>::own_ladder(const Element& c, const Triple<Element>& start, WordView n,
                                   std::size_t bits) const -> Triple<Element> {
  LaneBlock block;
  put(block, 0, start.next);
  put(block, 1, start.previous);
  put(block, 2, start.middle);
  put(block, 3, c);
  lanes_->kernels.climb(lanes_->constants, block, n, bits);
  return {get(block, 1), get(block, 2), get(block, 0)};
}

template <std::size_t N>
auto QuadraticField<N>::own_chain_var(const ChainState<Element>& start, const Chain& chain) const
    -> Element {
  LaneBlock block;
  for (std::size_t i = 0; i < start.size(); ++i) put(block, i, start[i]);
  lanes_->kernels.follow_var(lanes_->constants, block, chain.steps());
  return get(block, 0);
}

template class QuadraticField<3>;
template class QuadraticField<4>;
template class QuadraticField<5>;
template class QuadraticField<7>;
template class QuadraticField<9>;
template class QuadraticField<12>;
template class QuadraticField<18>;
template class QuadraticField<26>;
template class QuadraticField<36>;

}  // namespace xtr::trace
