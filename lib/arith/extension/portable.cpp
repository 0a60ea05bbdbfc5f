// GF(p^2m) on any processor. Products are summed as polynomials over the integers, brought down to
// the field's degree, and only then reduced mod p, once for each coefficient.
#include "arith/extension/coefficients.hpp"

namespace xtr::extension {
namespace {

template <std::size_t L>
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
    for (std::size_t k = 0, mirror = self.n_ - 1; k < mirror; ++k, --mirror) {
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
    reduce(shape, out, frame.sum);
  }

  static void twice(const Shape& shape, Word* out, const Word* x) {
    Frame frame(shape);
    conjugate(shape, frame.element, x);
    add(shape, frame.element, frame.element, frame.element);
    product(shape, frame, frame.sum, x, x);
    reduce(shape, out, frame.sum);
    subtract(shape, out, out, frame.element);
  }

  static void cross(const Shape& shape, Word* out, const Word* x, const Word* y, const Word* z,
                    const Word* w) {
    Frame frame(shape);
    conjugate(shape, frame.element, z);
    product(shape, frame, frame.sum, x, z);
    product(shape, frame, frame.term, y, frame.element);
    for (std::size_t k = 0; k < 2 * shape.degree - 1; ++k) {
      Ring::each_column([&](std::size_t c) XTR_INLINE { frame.sum[k][c] -= frame.term[k][c]; });
    }
    reduce(shape, frame.element, frame.sum);
    add(shape, out, frame.element, w);
  }

 private:
  using Ring = Polynomials<L>;
  using Residue = Factor<L>;
  using Product = typename Ring::Product;
  static constexpr std::size_t kDegree = std::min(kMaxDegree, kMaxWords / L);

  struct Frame {
    explicit Frame(const Shape& shape) : n(shape.degree) {}

    std::size_t n;
    Word element[kDegree * L];
    Residue a[kDegree];
    Residue b[kDegree];
    Product sum[2 * kDegree];
    Product term[2 * kDegree];
    Residue factor_scratch[2 * kDegree];
    Product product_scratch[2 * kDegree];

    // Frames of one or two limbs, under 12 KiB, are within the reach of wipe_stack().
    ~Frame() {
      if constexpr (L > 2) {
        wipe(element, n * sizeof(Residue));
        for (Residue* factor : {a, b}) wipe(factor, n * sizeof(Residue));
        for (Product* product : {sum, term, product_scratch})
          wipe(product, 2 * n * sizeof(Product));
        wipe(factor_scratch, 2 * n * sizeof(Residue));
      }
    }
  };

  explicit Portable(const Shape& shape) : n_(shape.degree), base_(shape) {
    XTR_CHECK(n_ <= kDegree && shape.stride == n_);
  }

  Residue at(const Word* x, std::size_t k) const {
    Residue residue;
#pragma GCC unroll 3
    for (std::size_t i = 0; i < L; ++i) residue[i] = x[i * n_ + k];
    return residue;
  }

  void put(Word* x, std::size_t k, const Residue& residue) const {
#pragma GCC unroll 3
    for (std::size_t i = 0; i < L; ++i) x[i * n_ + k] = residue[i];
  }

  template <class Coefficient>
  void fill(Word* out, Coefficient coefficient) const {
    for (std::size_t k = 0; k < n_; ++k) put(out, k, coefficient(k));
  }

  // One copy for the places where speed matters less.
  [[gnu::noinline]] Residue reduce_apart(const Product& t) const { return base_.reduce(t); }

  [[gnu::noinline]] static void product(const Shape& shape, Frame& frame, Product* out,
                                        const Word* x, const Word* y) {
    const Portable self(shape);
    for (std::size_t k = 0; k < self.n_; ++k) {
      frame.a[k] = self.at(x, k);
      frame.b[k] = self.at(y, k);
    }
    if (shape.karatsuba) {
      Ring::karatsuba(out, frame.a, frame.b, self.n_, frame.factor_scratch, frame.product_scratch);
    } else if (x == y) {
      Ring::schoolbook_square(out, frame.a, self.n_);
    } else {
      Ring::schoolbook(out, frame.a, frame.b, self.n_);
    }
  }

  // Han et al., Theorems 5 and 6. `t` is a product, or the difference of two, and is used up. Each
  // coefficient then has at most 2n products of one sign, or n w: less than 2^10 p^2.
  [[gnu::noinline]] static void reduce(const Shape& shape, Word* out, Product* t) {
    const Portable self(shape);
    const std::size_t n = self.n_;
    if (shape.all_one) {
      // t[k] belongs to X^(k+2), X^(n+1) is 1, and 1 is minus the sum of the basis.
      for (std::size_t k = 0; k < n; ++k) {
        const Product& low = k > 0 ? t[k - 1] : Ring::kZero;
        Ring::each_column([&](std::size_t c) XTR_INLINE { t[n + k][c] += low[c] - t[n - 1][c]; });
      }
      t += n;
    } else if (shape.small_w != 0) {
      for (std::size_t k = 0; k + 1 < n; ++k) {
        Ring::each_column([&](std::size_t c)
                              XTR_INLINE { t[k][c] += t[n + k][c] * shape.small_w; });
      }
    } else {
      for (std::size_t k = 0; k + 1 < n; ++k) {
        Ring::multiply_add(t[k], t[k], self.reduce_apart(t[n + k]), self.at(shape.w, k));
      }
    }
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

const Kernels& portable_kernels(std::size_t limbs) { return find_kernels(limbs); }

}  // namespace xtr::extension
