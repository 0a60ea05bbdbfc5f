#include "modp/vector_arithmetic.hpp"

#include "arith/checked.hpp"

namespace xtr::modp {
namespace {

// What the two layouts have in common.
struct Context {
  Context(const BigNum& number, const LaneLayout& form, std::size_t spread_words,
          const VectorKernels& with)
      : p(number),
        layout(form),
        kernels(with),
        p_limbs(p.to_words(spread_words, layout.limb_bits)),
        modulus{p_limbs.data(), layout.limbs, spread_words,
                negated_inverse(p.low_word()) & ((Word{1} << layout.limb_bits) - 1)},
        one(montgomery_form_var(1)) {
    XTR_CHECK(layout.limbs <= kMaxLimbs);
  }

  Words montgomery_form_var(const BigNum& x) const {
    return ((x << (layout.limb_bits * layout.limbs)) % p)
        .to_words(p_limbs.size(), layout.limb_bits);
  }

  // It overwrites the limbs.
  Bytes to_bytes(Word* limbs) const {
    Bytes bytes(p.bytes());
    layout.encode(bytes, limbs, p_limbs.data());
    return bytes;
  }

  bool is_in_range_var(const Word* limbs) const {
    BigNum value;
    for (std::size_t i = layout.limbs; i-- > 0;) {
      if (limbs[i] >> layout.limb_bits != 0) return false;
      value = (value << layout.limb_bits) + limbs[i];
    }
    return value < p * 2;
  }

  BigNum p;
  LaneLayout layout;
  VectorKernels kernels;
  Words p_limbs;
  VectorModulus modulus;
  Words one;
};

class SpreadArithmetic final : public SingleArithmetic {
 public:
  SpreadArithmetic(const std::shared_ptr<const Context>& context, const Costs& costs)
      : SingleArithmetic(context->one.size(), costs), c_(context) {}

  void load_var(WordSpan out, const BigNum& x) const override {
    batch::copy(out, c_->montgomery_form_var(x));
  }
  void set_one(WordSpan x) const override { batch::copy(x, c_->one); }
  void set_plain_one(WordSpan x) const override {
    std::fill(x.begin(), x.end(), 0);
    x[0] = 1;
  }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    c_->kernels.multiply_spread(c_->modulus, out.data(), a.data(), b.data());
    XTR_CHECK(c_->is_in_range_var(out.data()));
  }
  void select(WordSpan x, const Cells& cells, const Word* indices) const override {
    c_->kernels.scans.select(x.data(), cells.data(), words(), cells.size(),
                             in_every_lane(*indices).data());
  }
  void replace(const Cells& cells, WordView x, const Word* indices) const override {
    c_->kernels.scans.replace(cells.data(), x.data(), words(), cells.size(),
                              in_every_lane(*indices).data());
  }
  Bytes to_bytes(WordView plain, std::size_t /*lane*/) const override {
    return c_->to_bytes(Words(plain.begin(), plain.end()).data());
  }

 private:
  static LaneWords in_every_lane(Word i) { return {i, i, i, i, i, i, i, i}; }

  std::shared_ptr<const Context> c_;
};

class EightLanes final : public LaneArithmetic {
 public:
  EightLanes(const std::shared_ptr<const Context>& context, const Costs& costs)
      : LaneArithmetic(kLanes, context->layout.pack_words(), costs), c_(context) {}

  void broadcast(WordSpan cell, WordView single) const override {
    c_->layout.broadcast(cell.data(), single.data());
  }
  void set_one(WordSpan x) const override { broadcast(x, c_->one); }
  void set_plain_one(WordSpan x) const override { broadcast(x, std::array<Word, kMaxLimbs>{1}); }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    c_->kernels.multiply_lanes(c_->modulus, out.data(), a.data(), b.data());
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      XTR_CHECK(c_->is_in_range_var(limbs_of(out, lane).data()));
  }
  void select(WordSpan x, const Cells& cells, const Word* indices) const override {
    c_->kernels.scans.select(x.data(), cells.data(), words(), cells.size(), indices);
  }
  void replace(const Cells& cells, WordView x, const Word* indices) const override {
    c_->kernels.scans.replace(cells.data(), x.data(), words(), cells.size(), indices);
  }
  std::size_t page_entries() const override { return c_->layout.pick_width; }
  void store_entry(WordSpan page, std::size_t place, WordView single) const override {
    c_->layout.write(page.data(), place, single.data(), page_entries());
  }
  void look_up(WordSpan x, const Cells& pages, const Word* indices) const override {
    c_->kernels.scans.look_up(x.data(), pages.data(), c_->layout.limbs, pages.size(), indices);
  }
  Bytes to_bytes(WordView plain, std::size_t lane) const override {
    return c_->to_bytes(limbs_of(plain, lane).data());
  }

 private:
  std::array<Word, kMaxLimbs> limbs_of(WordView cell, std::size_t lane) const {
    std::array<Word, kMaxLimbs> limbs;
    c_->layout.read(cell.data(), lane, limbs.data());
    return limbs;
  }

  std::shared_ptr<const Context> c_;
};

}  // namespace

Backend vector_backend(const BigNum& p, const LaneLayout& layout, std::size_t spread_words,
                       const VectorKernels& kernels, const Costs& single, const Costs& lanes) {
  const auto context = std::make_shared<const Context>(p, layout, spread_words, kernels);
  return {std::make_unique<SpreadArithmetic>(context, single),
          std::make_unique<EightLanes>(context, lanes)};
}

}  // namespace xtr::modp
