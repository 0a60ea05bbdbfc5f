#include "modp/wide_ring.hpp"

#include <algorithm>

#include "arith/checked.hpp"
#include "arith/lanes/narrow_modulus.hpp"

namespace xtr::modp {
namespace {

class WideRing final : public VectorRing {
 public:
  WideRing(const BigNum& modulus, std::size_t limbs, std::size_t words,
           const VectorKernels& kernels)
      : VectorRing(modulus, {limbs, kWideLimbBits, sizeof(Word), 2 * kLanes}, words, kernels.scans),
        kernels_(kernels),
        p_(p.to_words(words, kWideLimbBits)),
        modulus_{p_.data(), limbs, words, negated_inverse(p.low_word()) & kWideLimbMask} {}

  void multiply_spread(Word* out, const Word* a, const Word* b) const override {
    kernels_.multiply_spread(modulus_, out, a, b);
  }
  void multiply_lanes(Word* out, const Word* a, const Word* b) const override {
    kernels_.multiply_lanes(modulus_, out, a, b);
  }

  Words limbs_var(const BigNum& x) const override {
    return x.to_words(layout.limbs, kWideLimbBits);
  }
  BigNum plain_one() const override { return 1; }
  void encode(ByteSpan bytes, Word* limbs) const override {
    layout.encode(bytes, limbs, p_.data());
  }

  bool is_in_range_var(const Word* limbs) const override {
    return *std::max_element(limbs, limbs + layout.limbs) <= kWideLimbMask &&
           signed_value_var(limbs, layout) < p * 2;
  }

 private:
  VectorKernels kernels_;
  Words p_;
  VectorModulus modulus_;
};

}  // namespace

// Eight at once gain most on a short modulus, where one alone waits on its lowest column.
Backend wide_backend(const BigNum& p, const VectorKernels& kernels) {
  const std::size_t limbs = ceil_div(p.bits() + 2, kWideLimbBits * kStripLimbs) * kStripLimbs;
  XTR_CHECK(limbs <= kMaxLimbs);
  const std::size_t vectors =
      with_size(SpreadVectors(), ceil_div(limbs, kLanes), []<std::size_t N>() { return N; });
  const auto n = static_cast<double>(limbs);
  const double eight = std::min(2 + n / 16, 7.0);
  return vector_backend(std::make_shared<WideRing>(p, limbs, vectors * kLanes, kernels),
                        vector_costs(n, 1, 1, 0.4), vector_costs(n, eight, eight, 4));
}

}  // namespace xtr::modp
