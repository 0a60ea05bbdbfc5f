#include "modp/vector_engine.hpp"

#include "arith/checked.hpp"
#include "arith/mask.hpp"

namespace xtr::modp {
namespace {

// What the two layouts have in common.
class Context {
 public:
  Context(const BigNum& p, const VectorKernels& kernels)
      : p_(p), bytes_(p.bytes()), kernels_(kernels) {
    const std::size_t limbs = ceil_div(p.bits() + 2, kLaneLimbBits * kStripLimbs) * kStripLimbs;
    XTR_CHECK(limbs <= kMaxLimbs);
    const std::size_t vectors = *std::lower_bound(
        std::begin(kSpreadVectors), std::end(kSpreadVectors), ceil_div(limbs, kLanes));
    p_limbs_ = p.to_words(vectors * kLanes, kLaneLimbBits);
    modulus_ = {p_limbs_.data(), limbs, vectors, negated_inverse(p.low_word()) & kLaneLimbMask};
    one_ = montgomery_form_var(1);
  }

  const VectorKernels& kernels() const { return kernels_; }
  const VectorModulus& modulus() const { return modulus_; }
  WordView one() const { return one_; }

  Words montgomery_form_var(const BigNum& x) const {
    return ((x << (kLaneLimbBits * modulus_.limbs)) % p_).to_words(p_limbs_.size(), kLaneLimbBits);
  }

  // Of the residue whose limbs lie `stride` apart.
  Bytes to_bytes(const Word* x, std::size_t stride) const {
    Word reduced[kMaxLimbs];
    Word borrow = 0;
    for (std::size_t i = 0; i < modulus_.limbs; ++i) {
      const Word difference = x[i * stride] - p_limbs_[i] - borrow;
      reduced[i] = difference & kLaneLimbMask;
      borrow = difference >> (kWordBits - 1);
    }
    const Mask below_p = Mask::from_bit(borrow);
    for (std::size_t i = 0; i < modulus_.limbs; ++i) {
      reduced[i] = below_p.select(x[i * stride], reduced[i]);
    }
    Bytes bytes(bytes_);
    limbs_to_bytes(bytes, {reduced, modulus_.limbs}, kLaneLimbBits);
    return bytes;
  }

  // Whether the residue whose limbs lie `stride` apart keeps to its bounds.
  bool is_in_range_var(const Word* x, std::size_t stride) const {
    BigNum value;
    for (std::size_t i = modulus_.limbs; i-- > 0;) {
      if (x[i * stride] > kLaneLimbMask) return false;
      value = (value << kLaneLimbBits) + x[i * stride];
    }
    return value < p_ * 2;
  }

 private:
  BigNum p_;
  std::size_t bytes_;
  VectorKernels kernels_;
  Words p_limbs_;
  VectorModulus modulus_ = {};
  Words one_;
};

using SharedContext = std::shared_ptr<const Context>;

// A product's time is near enough quadratic in the limbs, and a pass's linear.
Costs vector_costs(const VectorModulus& modulus, double product, double select) {
  const double pass = select / static_cast<double>(modulus.limbs);
  return {.product = product,
          .square = product,
          .shared = product,
          .select = pass,
          .replace = 2 * pass};
}

// Eight at once gain most on a short modulus, where one alone waits on its lowest column.
Costs lane_costs(const VectorModulus& modulus) {
  return vector_costs(modulus, std::min(2 + static_cast<double>(modulus.limbs) / 16, 7.0), 4);
}

class SpreadArithmetic final : public SingleArithmetic {
 public:
  explicit SpreadArithmetic(const SharedContext& context)
      : SingleArithmetic(context->one().size(), vector_costs(context->modulus(), 1, 0.4)),
        context_(context) {}

  void load_var(WordSpan out, const BigNum& x) const override {
    Multiplier::copy(out, context_->montgomery_form_var(x));
  }
  void set_one(WordSpan x) const override { Multiplier::copy(x, context_->one()); }
  void set_plain_one(WordSpan x) const override {
    std::fill(x.begin(), x.end(), 0);
    x[0] = 1;
  }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    context_->kernels().multiply_spread(context_->modulus(), out.data(), a.data(), b.data());
    XTR_CHECK(context_->is_in_range_var(out.data(), 1));
  }

  void select(WordSpan x, Residues cells, WordView indices) const override {
    scan(context_->kernels().select, x.data(), cells.data(), cells.size(), indices[0]);
  }
  void replace(Residues cells, WordView x, WordView indices) const override {
    scan(context_->kernels().replace, cells.data(), x.data(), cells.size(), indices[0]);
  }

  Bytes to_bytes(WordView plain, std::size_t /*lane*/) const override {
    return context_->to_bytes(plain.data(), 1);
  }

 private:
  void scan(VectorKernels::Scan* kernel, Word* to, const Word* from, std::size_t count,
            Word index) const {
    LaneWords indices{};
    indices.fill(index);
    kernel(to, from, context_->modulus().spread_vectors, count, indices.data());
  }

  SharedContext context_;
};

class EightLanes final : public LaneArithmetic {
 public:
  explicit EightLanes(const SharedContext& context)
      : LaneArithmetic(kLanes, context->modulus().limbs * kLanes, lane_costs(context->modulus())),
        context_(context) {}

  void set_lane(WordSpan cell, std::size_t lane, WordView single) const override {
    for (std::size_t i = 0; i < limbs(); ++i) cell[i * kLanes + lane] = single[i];
  }
  void broadcast(WordSpan cell, WordView single) const override {
    for (std::size_t i = 0; i < limbs(); ++i) {
      std::fill_n(&cell[i * kLanes], kLanes, single[i]);
    }
  }
  void set_one(WordSpan x) const override { broadcast(x, context_->one()); }
  void set_plain_one(WordSpan x) const override {
    std::fill(x.begin(), x.end(), 0);
    std::fill_n(x.begin(), kLanes, 1);
  }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    context_->kernels().multiply_lanes(context_->modulus(), out.data(), a.data(), b.data());
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      XTR_CHECK(context_->is_in_range_var(&out[lane], kLanes));
    }
  }

  void select(WordSpan x, Residues cells, WordView indices) const override {
    context_->kernels().select(x.data(), cells.data(), limbs(), cells.size(), indices.data());
  }
  void replace(Residues cells, WordView x, WordView indices) const override {
    context_->kernels().replace(cells.data(), x.data(), limbs(), cells.size(), indices.data());
  }
  void look_up(WordSpan x, Residues row, WordView indices) const override {
    context_->kernels().look_up(x.data(), row.data(), limbs(), row.size(), indices.data());
  }

  Bytes to_bytes(WordView plain, std::size_t lane) const override {
    return context_->to_bytes(&plain[lane], kLanes);
  }

 private:
  std::size_t limbs() const { return words() / kLanes; }

  SharedContext context_;
};

}  // namespace

Engine make_vector_engine(const BigNum& p, const VectorKernels& kernels) {
  const auto context = std::make_shared<const Context>(p, kernels);
  return {std::make_unique<SpreadArithmetic>(context), std::make_unique<EightLanes>(context)};
}

}  // namespace xtr::modp
