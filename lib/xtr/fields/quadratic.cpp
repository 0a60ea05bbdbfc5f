#include "xtr/fields/quadratic.hpp"

#include "arith/counters.hpp"
#include "arith/prime_field.hpp"

namespace xtr::trace {
namespace {

template <std::size_t N>
class QuadraticOn final : public QuadraticField {
 public:
  // An m with m' = -m is m1 (a - a^2), so an entry is six residues.
  explicit QuadraticOn(const BigNum& p)
      : QuadraticField({2 * N, 1, 1, 6 * N}), f_(p), two_(f_.integer(2)) {}

  std::size_t limb_bits() const override { return residue_limb_bits(N); }

  void decode(Word* out, ByteView bytes) const override {
    at(out) = {f_.decode(bytes.first(f_.bytes())), f_.decode(bytes.last(f_.bytes()))};
  }
  void encode(std::span<Bytes> lanes, const Word* x) const override {
    const ByteSpan bytes = lanes[0] = Bytes(2 * f_.bytes());
    f_.encode(bytes.first(f_.bytes()), at(x).x1);
    f_.encode(bytes.last(f_.bytes()), at(x).x2);
  }
  void canonical(Word* out, const Word* x) const override {
    at(out) = {{f_.canonical(at(x).x1)}, {f_.canonical(at(x).x2)}};
  }
  // 1 = -a - a^2.
  void integer(Word* out, Word value) const override {
    at(out).x1 = at(out).x2 = f_.settle(-f_.integer(value));
  }

  void select(Word* out, Mask mask, const Word* if_true, const Word* if_false) const override {
    Element x = at(if_false);
    mask.copy_if(x.x1.limbs, at(if_true).x1.limbs);
    mask.copy_if(x.x2.limbs, at(if_true).x2.limbs);
    at(out) = x;
  }
  void conjugate(Word* out, const Word* x) const override { at(out) = {at(x).x2, at(x).x1}; }
  void add(Word* out, const Word* x, const Word* y) const override {
    at(out) = {f_.settle(at(x).x1 + at(y).x1), f_.settle(at(x).x2 + at(y).x2)};
  }
  void subtract(Word* out, const Word* x, const Word* y) const override {
    at(out) = {f_.settle(at(x).x1 - at(y).x1), f_.settle(at(x).x2 - at(y).x2)};
  }

  // Three products and two reductions, of weight 5.
  void multiply(Word* out, const Word* x, const Word* y) const override {
    const auto& [x1, x2] = at(x);
    const auto& [y1, y2] = at(y);
    const Product<N> shared = product(x1 - x2, y1 - y2);
    at(out) = {reduce(shared - product(x1, y1)), reduce(shared - product(x2, y2))};
  }
  void multiply_first(Word* out, const Word* x, const Word* y) const override {
    at(out) = {times(at(x).x1, at(y).x1), {}};
  }

  void invert(Word* out, const Word* x) const override {
    at(out) = inverse(at(x), &PrimeField<N>::invert);
  }
  void invert_var(Word* out, const Word* x) const override {
    at(out) = inverse(at(x), &PrimeField<N>::invert_var);
  }

  // Two products and two reductions, of weight 4.
  void twice(Word* out, const Word* x) const override {
    const auto& [x1, x2] = at(x);
    at(out) = {times(x2, x2 - x1 - x1 - two_), times(x1, x1 - x2 - x2 - two_)};
  }

  // Four products and two reductions, of weight 6.
  void cross(Word* out, const Word* x, const Word* y, const Word* z, const Word* w) const override {
    const auto& [x1, x2] = at(x);
    const auto& [y1, y2] = at(y);
    const auto& [z1, z2] = at(z);
    at(out) = {f_.settle(times_and(z1, y1 - x2 - y2, z2, x2 - x1 + y2) + at(w).x1),
               f_.settle(times_and(z1, x1 - x2 + y1, z2, y2 - x1 - y1) + at(w).x2)};
  }

  void store_entry(Word* page, std::size_t /*place*/, const Parts<6>& m, std::size_t /*lane*/,
                   batch::Indices /*indices*/) const override {
    for (const Word* part : m) page = std::copy_n(part, N, page);
  }

  // Twelve products and six reductions. (a - a^2)(y1, y2) is (y1 - 2 y2, 2 y1 - y2), so the sums
  // have weight 4.
  void step(Word* cell, const batch::TableStep& by) const override {
    Word spare[6 * N];
    if (!fetch_entry(spare, by)) return;
    const auto* entry = reinterpret_cast<const Residue<N>*>(spare);
    Element* x = &at(cell);
    const Mask negative = Mask::from_bit(by.digits.negative[0]);
    const auto signed_by_digit = [&](Residue<N> change) {
      negative.copy_if(change.limbs, (-change).limbs);
      return change;
    };
    const std::array<Residue<N>, 3> y1 = apply_to(entry, x, &Element::x1);
    const std::array<Residue<N>, 3> y2 = apply_to(entry, x, &Element::x2);
    for (std::size_t i = 0; i < 3; ++i) {
      const Residue<N> difference = y1[i] - y2[i];
      x[i].x1 = f_.settle(x[i].x1 + signed_by_digit(difference - y2[i]));
      x[i].x2 = f_.settle(x[i].x2 + signed_by_digit(difference + y1[i]));
    }
  }

 private:
  struct [[gnu::may_alias]] Element {
    Residue<N> x1;
    Residue<N> x2;
  };
  static Element& at(Word* x) { return *reinterpret_cast<Element*>(x); }
  static const Element& at(const Word* x) { return *reinterpret_cast<const Element*>(x); }

  // The operations of GF(p), counted.
  static Product<N> product(const Residue<N>& a, const Residue<N>& b) {
    ++tally.products;
    return PrimeField<N>::product(a, b);
  }
  Residue<N> reduce(const Product<N>& x) const {
    ++tally.reductions;
    return f_.reduce(x);
  }
  Residue<N> times(const Residue<N>& a, const Residue<N>& b) const {
    ++tally.products;
    ++tally.reductions;
    return f_.multiply(a, b);
  }
  Residue<N> times_and(const Residue<N>& a, const Residue<N>& b, const Residue<N>& c,
                       const Residue<N>& d) const {
    tally.products += 2;
    ++tally.reductions;
    return f_.multiply_add(a, b, c, d);
  }

  // x' over the norm xx' = x1 (x1 - x2) + x2^2.
  Element inverse(const Element& x,
                  Residue<N> (PrimeField<N>::*of_norm)(const Residue<N>&) const) const {
    ++tally.inversions;
    const Residue<N> scale = (f_.*of_norm)(times_and(x.x1, x.x1 - x.x2, x.x2, x.x2));
    return {times(x.x2, scale), times(x.x1, scale)};
  }

  // apply(), on one coordinate. Each reduction has weight 5.
  [[gnu::noinline]] std::array<Residue<N>, 3> apply_to(const Residue<N>* m, const Element* x,
                                                       Residue<N> Element::*part) const {
    const auto pair = [&](std::size_t k) {
      return product(m[k], x[after(k)].*part + x[before(k)].*part);
    };
    const Product<N> s[] = {pair(0), pair(1), pair(2)};
    std::array<Residue<N>, 3> y;
    for (std::size_t i = 0; i < y.size(); ++i) {
      Product<N> sum = product(m[3 + i], x[i].*part);
      for (std::size_t k = 0; k < sum.columns.size(); ++k) {
        sum.columns[k] += s[after(i)].columns[k] + s[before(i)].columns[k];
      }
      y[i] = reduce(sum);
    }
    return y;
  }

  PrimeField<N> f_;
  Residue<N> two_;
};

}  // namespace

std::shared_ptr<const QuadraticField> QuadraticField::make(const BigNum& p) {
  return with_limbs_for(p.bits(), [&]<std::size_t N>() -> std::unique_ptr<const QuadraticField> {
    return std::make_unique<QuadraticOn<N>>(p);
  });
}

}  // namespace xtr::trace
