#include "modp/narrow_ring.hpp"

namespace xtr::modp {
namespace {

NarrowConstants constants_for(const BigNum& p, const LaneLayout& layout) {
  NarrowConstants constants = {
      layout.limbs / kLanes, {p, layout}, std::vector<NarrowRow>(2 * layout.limbs)};
  const Word inverse = negated_inverse(p.low_word());
  BigNum power = 1;
  for (std::size_t k = kLanes; k-- > 0;) {
    const Word multiple = power.low_word() * inverse & ((Word{1} << layout.limb_bits) - 1);
    power = (power + p * multiple) >> layout.limb_bits;
    const Words limbs = nearest_residue_var(power, p, layout);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
      NarrowRow& row = constants.folds[(i / kLanes * 2 + i % 2) * kLanes + k];
      row.lanes[i % kLanes / 2 * 2] = static_cast<NarrowLimb>(limbs[i]);
    }
  }
  return constants;
}

class NarrowRing final : public VectorRing {
 public:
  NarrowRing(const BigNum& modulus, const LaneLayout& form, const NarrowKernels& kernels)
      : VectorRing(modulus, form, form.pack_words() / kLanes, kernels.scans),
        kernels_(kernels),
        constants_(constants_for(p, layout)),
        p_(p.to_words(layout.limbs, layout.limb_bits)),
        negated_inverse_(negated_inverse(p.low_word())) {}

  void multiply_spread(Word* out, const Word* a, const Word* b) const override {
    kernels_.multiply_spread(constants_, out, a, b);
  }
  void square_spread(Word* out, const Word* x) const override {
    kernels_.square_spread(constants_, out, x);
  }
  void multiply_lanes(Word* out, const Word* a, const Word* b) const override {
    kernels_.multiply_lanes(constants_, out, a, b);
  }

  Words limbs_var(const BigNum& x) const override { return carried_limbs_var(x, layout); }
  BigNum plain_one() const override { return power_of_two(2 * layout.limb_bits); }

  // (x + mp)/W^2, for the m in [8W, W^2 + 8W) that makes it whole, is in (0, 2p).
  void encode(ByteSpan bytes, Word* limbs) const override {
    const std::size_t bits = layout.limb_bits;
    const Word w = Word{1} << bits;
    const Word m = (((limbs[0] + limbs[1] * w) * negated_inverse_ - 8 * w) & (w * w - 1)) + 8 * w;
    SignedWide sum = 0;
    for (std::size_t i = 0; i < layout.limbs + 2; ++i, sum >>= bits) {
      if (i < layout.limbs)
        sum += static_cast<SignedWide>(Wide{m} * p_[i]) + static_cast<std::int64_t>(limbs[i]);
      if (i >= 2) limbs[i - 2] = static_cast<Word>(sum) & (w - 1);
    }
    layout.encode(bytes, limbs, p_.data());
  }

  bool is_in_range_var(const Word* limbs) const override {
    std::array<Word, kMaxVectorLimbs / 2> rows{};
    layout.write(rows.data(), 0, limbs, 1);
    const BigNum value = signed_value_var(limbs, layout);
    return weight_var(rows.data(), constants_.blocks, layout.limb_bits) <= 1 &&
           std::max(value, -value) < p << (layout.limb_bits + 3);
  }

 private:
  NarrowKernels kernels_;
  NarrowConstants constants_;
  Words p_;
  Word negated_inverse_;
};

}  // namespace

LaneLayout narrow_layout(const BigNum& p) {
  const auto with = [&](std::size_t limb_bits) -> LaneLayout {
    const std::size_t limbs = ceil_div(p.bits() + limb_bits + 6, kLanes * limb_bits) * kLanes;
    return {limbs, limb_bits, sizeof(NarrowLimb), kLanes};
  };
  return with(with(28).limbs <= kMaxLimbsOf28Bits ? 28 : 27);
}

Backend narrow_backend(const BigNum& p, const NarrowKernels& kernels) {
  const LaneLayout layout = narrow_layout(p);
  const auto n = static_cast<double>(layout.limbs);
  return vector_backend(std::make_shared<NarrowRing>(p, layout, kernels),
                        vector_costs(n, 1, 0.82, 0.25), vector_costs(n, 7, 7, 3));
}

}  // namespace xtr::modp
