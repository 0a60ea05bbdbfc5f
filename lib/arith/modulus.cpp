#include "arith/modulus.hpp"

#include <algorithm>

#include "arith/checked.hpp"
#include "arith/counters.hpp"
#include "arith/mask.hpp"

namespace xtr {
namespace {

// A column of a product: up to 2^64 products of two words.
class Column {
 public:
  Word low() const { return low_; }

  void add(Word a, Word b) {
    const Wide product = Wide{a} * b;
    add(static_cast<Word>(product), static_cast<Word>(product >> kWordBits), 0);
  }
  void add(const Column& other) { add(other.low_, other.middle_, other.high_); }

  // Moves on to the next column.
  Word shift_out() {
    const Word word = low_;
    low_ = middle_;
    middle_ = high_;
    high_ = 0;
    return word;
  }

 private:
  void add(Word low, Word middle, Word high) {
    // Compilers spill, or branch on, a carry that runs through three words.
#if defined(__x86_64__) && !defined(XTR_MSAN)
    asm("addq %3, %0\n\tadcq %4, %1\n\tadcq %5, %2"
        : "+&r"(low_), "+&r"(middle_), "+r"(high_)
        : "r"(low), "r"(middle), "re"(high)
        : "cc");
#else
    const Wide first = Wide{low_} + low;
    const Wide second = Wide{middle_} + middle + static_cast<Word>(first >> kWordBits);
    low_ = static_cast<Word>(first);
    middle_ = static_cast<Word>(second);
    high_ += high + static_cast<Word>(second >> kWordBits);
#endif
  }

  Word low_ = 0;
  Word middle_ = 0;
  Word high_ = 0;
};

template <std::ptrdiff_t kStep, std::ptrdiff_t kCount>
[[gnu::always_inline]] inline void add_run(Column& column, const Word*& a, const Word*& b) {
#pragma GCC unroll 8
  for (std::ptrdiff_t i = 0; i < kCount; ++i) column.add(a[i], b[kStep < 0 ? -1 - i : i]);
  a += kCount;
  b += kStep * kCount;
}

// Adds `count` terms: a[0] b[0] + a[1] b[1] + ..., or backwards, a[0] b[-1] + a[1] b[-2] + ...
template <std::ptrdiff_t kStep>
[[gnu::always_inline]] inline void add_products(Column& column, const Word* a, const Word* b,
                                                std::size_t count, std::size_t& counted) {
  counted += count;
  for (; count >= 8; count -= 8) add_run<kStep, 8>(column, a, b);
  if ((count & 4) != 0) add_run<kStep, 4>(column, a, b);
  if ((count & 2) != 0) add_run<kStep, 2>(column, a, b);
  if ((count & 1) != 0) add_run<kStep, 1>(column, a, b);
}

// Takes p from x + top R unless that is below p. Returns the new top.
Word subtract_once(WordSpan x, Word top, WordView p) {
  Word difference[Modulus::kMaxWords];
  const Word borrow = subtract_words({difference, x.size()}, x, p);
  const Mask fits = ~Mask::less(top, borrow);
  fits.copy_if(x, {difference, x.size()});
  return fits.select(top - borrow, top);
}

// Figure 2.1 by columns. add_column(column, k, first, counted) adds column k of a product below
// p R, whose terms start at index `first`. Word k of `out` is written once no term needs it.
template <class AddColumn>
[[gnu::always_inline]] inline void reduce_columns(WordSpan out, WordView p, Word negated_inverse,
                                                  AddColumn add_column) {
  const std::size_t b = p.size();
  Word u[Modulus::kMaxWords];
  Column column;
  std::size_t counted = 0;
  for (std::size_t k = 0; k < b; ++k) {
    add_column(column, k, 0, counted);
    add_products<-1>(column, u, p.data() + k + 1, k, counted);
    u[k] = column.low() * negated_inverse;
    column.add(u[k], p[0]);
    counted += 2;
    column.shift_out();
  }
  for (std::size_t first = 1; first < b; ++first) {
    add_column(column, b - 1 + first, first, counted);
    add_products<-1>(column, &u[first], p.data() + b, b - first, counted);
    out[first - 1] = column.shift_out();
  }
  out[b - 1] = column.shift_out();
  [[maybe_unused]] const Word top = subtract_once(out, column.low(), p);
  XTR_CHECK(top == 0);
  tally.word_products += counted;
}

}  // namespace

Modulus::Modulus(const BigNum& p)
    : p_(p.to_words(ceil_div(p.bits(), kWordBits))), negated_inverse_(negated_inverse(p_[0])) {
  XTR_CHECK(p.is_odd() && words() <= kMaxWords);
}

[[gnu::flatten]] void Modulus::multiply(WordSpan out, WordView x, WordView y) const {
  reduce_columns(out, p_, negated_inverse_,
                 [=](Column& column, std::size_t k, std::size_t first, std::size_t& counted) {
                   add_products<-1>(column, &x[first], &y[k - first] + 1, k + 1 - 2 * first,
                                    counted);
                 });
}

[[gnu::flatten]] void Modulus::square(WordSpan out, WordView x) const {
  reduce_columns(out, p_, negated_inverse_,
                 [=](Column& column, std::size_t k, std::size_t first, std::size_t& counted) {
                   Column half;
                   add_products<-1>(half, &x[first], &x[k - first] + 1, (k + 1) / 2 - first,
                                    counted);
                   column.add(half);
                   column.add(half);
                   if (k % 2 == 0) add_products<1>(column, &x[k / 2], &x[k / 2], 1, counted);
                 });
}

void CommonMultiplicand::set(WordView c) {
  const std::size_t b = c.size();
  c_.assign(c.begin(), c.end());
  if (b == 1) return;
  shifted_.resize(b * (b - 1));
  const Word* p = modulus_.p_.data();
  Word* residue = &shifted_[b - 2];  // Its words lie b - 1 apart.
  for (std::size_t k = 0; k < b; ++k) residue[k * (b - 1)] = c[k];
  for (; residue != shifted_.data(); --residue) {  // (s + u p) / W is below p if s is.
    const Word u = residue[0] * modulus_.negated_inverse_;
    Word carry = static_cast<Word>((Wide{u} * p[0] + residue[0]) >> kWordBits);
    Word* next = residue - 1;
#pragma GCC unroll 4
    for (std::size_t k = 1; k < b; ++k, next += b - 1) {
      const Wide sum = Wide{u} * p[k] + next[b] + carry;
      *next = static_cast<Word>(sum);
      carry = static_cast<Word>(sum >> kWordBits);
    }
    *next = carry;
    tally.word_products += b + 1;
  }
}

// With the two steps of reduction folded in, the columns are those of
//   sum of x[i] residue[i] + u p + W (x[b-1] c + v p),
// which is below W^2 (2p + (b - 2) p / W). So it can take two subtractions, where the thesis's
// Figure 2.2 has one: it does for the square of -1 if the top word of p is all ones.
void CommonMultiplicand::multiply(WordSpan x) const {
  const std::size_t b = x.size();
  if (b == 1) return modulus_.multiply(x, x, c_);
  const Word* p = modulus_.p_.data();
  Word y[Modulus::kMaxWords + 2];
  Word u[2] = {};
  Column column;
  std::size_t counted = 0;
  for (std::size_t k = 0; k <= b; ++k) {
    if (k < b) add_products<1>(column, x.data(), &shifted_[k * (b - 1)], b - 1, counted);
    if (k > 0) add_products<1>(column, &x[b - 1], &c_[k - 1], 1, counted);
    if (k == 0) u[0] = column.low() * modulus_.negated_inverse_;
    if (k < b) add_products<1>(column, &u[0], &p[k], 1, counted);
    if (k == 1) u[1] = column.low() * modulus_.negated_inverse_;
    if (k > 0) add_products<1>(column, &u[1], &p[k - 1], 1, counted);
    y[k] = column.shift_out();
  }
  y[b + 1] = column.shift_out();
  std::copy_n(&y[2], b, x.data());
  [[maybe_unused]] const Word top =
      subtract_once(x, subtract_once(x, column.low(), modulus_.p_), modulus_.p_);
  XTR_CHECK(top == 0);
  tally.word_products += counted + 2;
}

}  // namespace xtr
