#include "xtr/batches/digits.hpp"

#include "xtr/powers/recode.hpp"

namespace xtr::trace {
namespace {

// sum += xy, as far as the sum goes.
void add_product(WordSpan sum, WordView x, WordView y) {
  for (std::size_t i = 0; i < std::min(x.size(), sum.size()); ++i) {
    Word carry = 0;
    for (std::size_t j = 0; i + j < sum.size(); ++j) {
      const Wide column = Wide{x[i]} * (j < y.size() ? y[j] : 0) + sum[i + j] + carry;
      sum[i + j] = static_cast<Word>(column);
      carry = static_cast<Word>(column >> kWordBits);
    }
  }
}

}  // namespace

UnitDigits::UnitDigits(const GroupSpec& spec, std::size_t width)
    : width_(width),
      base_(Word{1} << width),
      half_words_(ceil_div(spec.q.bits(), 2 * kWordBits) + 1),
      point_(ceil_div(spec.q.bits(), kWordBits) + 1) {
  const Lattice lattice(spec);
  for (const std::size_t i : {0, 1}) {
    const BigNum& e = i == 0 ? lattice.e1() : lattice.e2();
    vector_[i] = e.to_words(half_words_);
    over_q_[i] = ((e << point_ * kWordBits) / spec.q).to_words(point_);
  }
}

// The lattice is the ideal of e1 + e2 + e2 w, and k over that is (k e1 - k e2 w)/q. Rounding those
// to n1 and n2 leaves k - n1 (e1 + e2) - n2 e2 + (n2 e1 - n1 e2) w.
std::array<UnitDigits::Half, 2> UnitDigits::split(WordView exponent) const {
  std::array<Word, 3 * std::tuple_size_v<Half>> scaled[2] = {};
  WordView n[2];
  for (const std::size_t i : {0, 1}) {
    const WordSpan used(scaled[i].data(), point_ + half_words_);
    used[point_ - 1] = Word{1} << (kWordBits - 1);
    add_product(used, exponent, over_q_[i]);
    n[i] = used.last(half_words_);
  }
  const auto product = [&](std::size_t i, std::size_t j) {
    Half x{};
    add_product({x.data(), half_words_}, n[i], vector_[j]);
    return x;
  };
  std::array<Half, 2> halves = {Half{}, product(1, 0)};
  const WordSpan a(halves[0].data(), half_words_);
  const WordSpan b(halves[1].data(), half_words_);
  std::copy_n(exponent.data(), std::min(exponent.size(), a.size()), a.data());
  const Half both = product(0, 1);
  for (const Half& term : {product(0, 0), product(1, 1), both}) subtract_words(a, a, term);
  subtract_words(b, b, both);
  return halves;
}

// Takes the digit that is a + bw mod W off the two. As 1 + w + w^2 = 0, w^j (g - mw) has the
// differences (a, b - a, -b) = (g, -g - m, m), turned by j. So the sign is that for which their
// residues add up to W, and m is the least of them. If one is 0, both signs do, and g <= W/2
// decides.
batch::Digit UnitDigits::take_digit(Word& a, Word& b) const {
  const auto signed_by = [&](Mask minus, Word x) { return minus.select(0 - x, x) & (base_ - 1); };
  Word d[] = {a & (base_ - 1), (b - a) & (base_ - 1), (0 - b) & (base_ - 1)};
  const Mask too_much = Mask::less(base_, d[0] + d[1] + d[2]);
  repeat<3>([&](std::size_t i) XTR_INLINE { d[i] = signed_by(too_much, d[i]); });
  const Mask once = Mask::less(d[0], d[2]) & ~Mask::less(d[1], d[0]);
  const Mask again = Mask::less(d[1], d[0]) & ~Mask::less(d[2], d[1]);
  const Word m = once.select(d[0], again.select(d[1], d[2]));
  const Word found = once.select(d[1], again.select(d[2], d[0]));
  const Mask too_large = Mask::is_zero(m) & Mask::less(base_ / 2, found);
  const Word g = signed_by(too_large, found);
  batch::Digit digit = {0, (too_much | too_large).select(1, 0), once.select(1, again.select(2, 0))};
  const Word sign = 1 - 2 * digit.negative;
  a -= sign * once.select(m, again.select(0 - g - m, g));
  b -= sign * once.select(g + m, again.select(0 - g, 0 - m));
  const Word before = base_ / 2 + (m - 1) * base_ - 3 * m * (m - 1) / 2;
  digit.index = Mask::is_zero(m).select(g - 1, before + g - m);
  return digit;
}

// A digit is less than W - 1 in size. So what is left for the last row is less than 1.87, and is
// its own digit.
void UnitDigits::recode(WordView exponent, std::span<batch::Digit> digits) const {
  const std::array<Half, 2> halves = split(exponent);
  const auto carry = [&](Word x) {
    return static_cast<Word>(static_cast<std::int64_t>(x) >> width_);
  };
  Word a = 0;
  Word b = 0;
  for (std::size_t row = 0; row < digits.size(); ++row) {
    a = carry(a) + bits_at(halves[0], row * width_, width_);
    b = carry(b) + bits_at(halves[1], row * width_, width_);
    digits[row] = take_digit(a, b);
  }
}

}  // namespace xtr::trace
