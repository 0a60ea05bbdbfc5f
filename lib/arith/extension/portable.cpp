// GF(p^2m) on any processor. Products are summed as polynomials over the integers, brought down to
// the field's degree, and only then reduced mod p, once for each coefficient.
#include "arith/extension/coefficients.hpp"

namespace xtr::extension {
namespace {

// For L limbs, and degree N.
template <std::size_t L, std::size_t N = kAnySize>
class Portable {
 public:
  static void add(const Shape& shape, Word* out, const Word* x, const Word* y) {
    const Portable self(shape);
    self.fill(out, [&](std::size_t k) { return self.base_.add(self.at(x, k), self.at(y, k)); });
  }

  static void subtract(const Shape& shape, Word* out, const Word* x, const Word* y) {
    const Portable self(shape);
    self.fill(out,
              [&](std::size_t k) { return self.base_.subtract(self.at(x, k), self.at(y, k)); });
  }

  // X' is 1/X under the all-one polynomial, and -X under a binomial.
  static void conjugate(const Shape& shape, Word* out, const Word* x) {
    const Portable self(shape);
    if (!shape.all_one) {
      return self.fill(out, [&](std::size_t k) {
        return k % 2 == 0 ? self.at(x, k) : self.base_.subtract({}, self.at(x, k));
      });
    }
    for (std::size_t k = 0, mirror = self.n() - 1; k < mirror; ++k, --mirror) {
      const Residue kept = self.at(x, k);
      self.put(out, k, self.at(x, mirror));
      self.put(out, mirror, kept);
    }
  }

  static void multiply_columns(const Shape& shape, Word* out, const Word* x, const Word* y) {
    const Portable self(shape);
    self.fill(out, [&](std::size_t k) {
      Product t;
      Ring::multiply_add(t, Ring::kZero, self.at(x, k), self.at(y, k));
      return self.reduce_apart(t);
    });
  }

  static void multiply(const Shape& shape, Word* out, const Word* x, const Word* y) {
    Frame frame(shape);
    product(shape, frame, frame.sum, x, y);
    reduce(shape, out, wrap(shape, frame.sum));
  }

  static void twice(const Shape& shape, Word* out, const Word* x) {
    const Portable self(shape);
    Frame frame(shape);
    product(shape, frame, frame.sum, x, x);
    reduce(shape, out, wrap(shape, frame.sum));
    self.fill(out, [&](std::size_t k) {
      const Residue& mirror = frame.a[shape.all_one ? self.n() - 1 - k : k];
      const Residue doubled = self.base_.add(mirror, mirror);
      return shape.all_one || k % 2 == 0 ? self.base_.subtract(self.at(out, k), doubled)
                                         : self.base_.add(self.at(out, k), doubled);
    });
  }

  static void cross(const Shape& shape, Word* out, const Word* x, const Word* y, const Word* z,
                    const Word* w) {
    Frame frame(shape);
    const auto method = shape.karatsuba ? cross_in_two
                        : shape.all_one ? cross_all_one
                                        : cross_binomial;
    reduce(shape, frame.element, method(shape, frame, x, y, z));
    add(shape, out, frame.element, w);
  }

 private:
  using Ring = Polynomials<L>;
  using Residue = Factor<L>;
  using Product = typename Ring::Product;
  static constexpr std::size_t kDegree = N != kAnySize ? N : std::min(kMaxDegree, kMaxWords / L);

  struct Frame {
    explicit Frame(const Shape& shape) : n(shape.degree) {}

    std::size_t n;
    Word element[kDegree * L];
    Residue a[kDegree];
    Residue b[2 * kDegree + 1];
    Residue c[2 * kDegree + 1];
    Product sum[2 * kDegree];
    Product term[2 * kDegree];
    Residue factor_scratch[2 * kDegree];
    Product product_scratch[2 * kDegree];

    // Frames of one or two limbs, under 12 KiB, are within the reach of wipe_stack().
    ~Frame() {
      if constexpr (L > 2) {
        wipe(element, n * sizeof(Residue));
        wipe(a, n * sizeof(Residue));
        for (Residue* factor : {b, c}) wipe(factor, (2 * n + 1) * sizeof(Residue));
        wipe(factor_scratch, 2 * n * sizeof(Residue));
        for (Product* t : {sum, term, product_scratch}) wipe(t, 2 * n * sizeof(Product));
      }
    }
  };

  explicit Portable(const Shape& shape) : n_(shape.degree), base_(shape) {
    XTR_CHECK(n_ <= kDegree && shape.stride == n_);
  }

  std::size_t n() const { return N != kAnySize ? N : n_; }

  Residue at(const Word* x, std::size_t k) const {
    Residue residue;
#pragma GCC unroll 3
    for (std::size_t i = 0; i < L; ++i) residue[i] = x[i * n() + k];
    return residue;
  }

  void put(Word* x, std::size_t k, const Residue& residue) const {
#pragma GCC unroll 3
    for (std::size_t i = 0; i < L; ++i) x[i * n() + k] = residue[i];
  }

  void load(Residue* coefficients, const Word* x) const {
    for (std::size_t k = 0; k < n(); ++k) coefficients[k] = at(x, k);
  }

  template <class Coefficient>
  void fill(Word* out, Coefficient coefficient) const {
    for (std::size_t k = 0; k < n(); ++k) put(out, k, coefficient(k));
  }

  // One copy for the places where speed matters less.
  [[gnu::noinline]] Residue reduce_apart(const Product& t) const { return base_.reduce(t); }

  // Leaves x in frame.a.
  [[gnu::noinline]] static void product(const Shape& shape, Frame& frame, Product* out,
                                        const Word* x, const Word* y) {
    const Portable self(shape);
    self.load(frame.a, x);
    self.load(frame.b, y);
    if (shape.karatsuba) {
      Ring::template karatsuba<N>(out, frame.a, frame.b, frame.n, frame.factor_scratch,
                                  frame.product_scratch);
    } else if (x == y) {
      Ring::template schoolbook_square<N>(out, frame.a, frame.n);
    } else {
      Ring::template schoolbook<N>(out, frame.a, frame.b, frame.n);
    }
  }

  // Three ways to xz - yz'. The last two take the products of one schoolbook multiplication, as in
  // Han et al., Lemma 3.
  static Product* cross_in_two(const Shape& shape, Frame& frame, const Word* x, const Word* y,
                               const Word* z) {
    conjugate(shape, frame.element, z);
    product(shape, frame, frame.sum, x, z);
    product(shape, frame, frame.term, y, frame.element);
    for (std::size_t k = 0; k < 2 * frame.n - 1; ++k) {
      Ring::each_column([&](std::size_t c) XTR_INLINE { frame.sum[k][c] -= frame.term[k][c]; });
    }
    return wrap(shape, frame.sum);
  }

  // With exponents mod n + 1, z_i brings x_(k-i) - y_(k+i) to X^k, less what it brings to 1.
  static Product* cross_all_one(const Shape& shape, Frame& frame, const Word* x, const Word* y,
                                const Word* z) {
    const Portable self(shape);
    const std::size_t n = self.n();
    Residue* const to_one = frame.factor_scratch;
    for (std::size_t i = 0; i < n; ++i) {
      frame.b[i] = frame.b[n + 1 + i] = self.at(x, i);  // x_e is at e + n, and y_e at e - 1.
      frame.c[i] = frame.c[n + 1 + i] = self.at(y, i);
      to_one[i] = self.at(x, n - 1 - i) - self.at(y, i);
    }
    frame.b[n] = frame.c[n] = Residue{};
    self.load(frame.a, z);
    Ring::template transform<N>(frame.sum, frame.a, n,
                                [&](std::size_t k, std::size_t i) XTR_INLINE {
                                  return frame.b[n + k - i] - frame.c[k + i + 1] - to_one[i];
                                });
    return frame.sum;
  }

  // The even terms of z multiply x - y, and the odd ones x + y.
  static Product* cross_binomial(const Shape& shape, Frame& frame, const Word* x, const Word* y,
                                 const Word* z) {
    const Portable self(shape);
    for (std::size_t k = 0; k < self.n(); ++k) {
      frame.b[k] = self.at(x, k) - self.at(y, k);
      frame.c[k] = self.at(x, k) + self.at(y, k);
    }
    self.load(frame.a, z);
    Ring::template schoolbook_by_parity<N>(frame.sum, frame.a, frame.b, frame.c, frame.n);
    return wrap(shape, frame.sum);
  }

  // Han et al., Theorems 5 and 6: brings a product, or the difference of two, down to n
  // coefficients, somewhere in t. Each is then within 2n p^2 of zero, or 2n w p^2: below 2^10 p^2.
  [[gnu::noinline]] static Product* wrap(const Shape& shape, Product* t) {
    const Portable self(shape);
    const std::size_t n = self.n();
    if (shape.all_one) {
      // t[k] belongs to X^(k+2), X^(n+1) is 1, and 1 is minus the sum of the basis.
      const Product ones = t[n - 1];
      for (std::size_t k = 0; k < n; ++k) {
        const Product& low = k > 0 ? t[k - 1] : Ring::kZero;
        Ring::each_column([&](std::size_t c) XTR_INLINE { t[n + k][c] += low[c] - ones[c]; });
      }
      return t + n;
    }
    for (std::size_t k = 0; k + 1 < n; ++k) {
      if (shape.small_w != 0) {
        Ring::each_column([&](std::size_t c)
                              XTR_INLINE { t[k][c] += t[n + k][c] * shape.small_w; });
      } else {
        Ring::multiply_add(t[k], t[k], self.reduce_apart(t[n + k]), self.at(shape.w, k));
      }
    }
    return t;
  }

  [[gnu::noinline]] static void reduce(const Shape& shape, Word* out, const Product* t) {
    const Portable self(shape);
    self.fill(out, [&](std::size_t k) { return self.base_.reduce(t[k]); });
  }

  std::size_t n_;
  Coefficients<L> base_;
};

void select(const Shape& shape, Word* out, Word mask, const Word* x, const Word* y) {
  const std::size_t size = shape.limbs * shape.stride;
  for (std::size_t i = 0; i < size; ++i) out[i] = y[i] ^ (mask & (x[i] ^ y[i]));
}

template <class P>
constexpr Kernels kKernels = {P::add,      P::subtract, P::conjugate, P::multiply_columns,
                              P::multiply, P::twice,    P::cross,     select};

template <std::size_t kIndex = 0>
const Kernels& find_kernels(std::size_t limbs) {
  constexpr std::size_t kLimbs = kPortableLimbCounts[kIndex];
  if constexpr (kLimbs < kMaxLimbs) {
    if (limbs != kLimbs) return find_kernels<kIndex + 1>(limbs);
  }
  return kKernels<Portable<kLimbs>>;
}

}  // namespace

// The sizes of Han et al., Table 1, have straight code.
const Kernels& portable_kernels(std::size_t limbs, std::size_t degree) {
  if (limbs == 2 && degree == 4) return kKernels<Portable<2, 4>>;
  if (limbs == 2 && degree == 6) return kKernels<Portable<2, 6>>;
  if (limbs == 1 && degree == 12) return kKernels<Portable<1, 12>>;
  if (limbs == 1 && degree == 22) return kKernels<Portable<1, 22>>;
  return find_kernels(limbs);
}

}  // namespace xtr::extension
