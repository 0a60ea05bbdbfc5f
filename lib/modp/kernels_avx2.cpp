#include "arith/lanes/avx2.hpp"
#include "modp/narrow_spread.hpp"

namespace xtr::modp {
namespace {

using Registers = Avx2Registers;

// Carried limbs of 28 bits stay within 32 through this many doublings.
constexpr std::size_t kKaratsubaLevels = 3;

template <std::size_t kHeight, unsigned kLimbBits, std::size_t kCapacity>
void multiply_lanes(const NarrowConstants& constants, Word* out, const Word* a, const Word* b) {
  const std::size_t n = constants.blocks * kLanes;
  Registers::Sum columns[2][2 * kCapacity];
  repeat<2>([&](std::size_t half) XTR_INLINE {
    const auto half_of = [&](const Word* x, std::size_t i) XTR_INLINE {
      const Avx2Lanes limb = Avx2Lanes::load(x + i * kNarrowRowWords);
      return half == 0 ? Registers::even(limb) : Registers::odd(limb);
    };
    Registers::Factor left[kCapacity];
    Registers::Factor right[kCapacity];
    in_strips<kLanes>(n, [&](std::size_t i) XTR_INLINE {
      left[i] = half_of(a, i);
      right[i] = half_of(b, i);
    });
    NarrowProducts<Registers, kHeight>::template multiply<kCapacity, kKaratsubaLevels>(
        columns[half], left, right, n);
  });
  NarrowReduction<Registers, kHeight, kLimbBits>::reduce(constants.divisor, out, columns[0],
                                                         columns[1]);
}

template <std::size_t kHeight, unsigned kLimbBits, std::size_t kCapacity = kMaxLimbsOf28Bits>
NarrowKernels kernels_with() {
  using Spread = NarrowSpread<Registers, kLimbBits>;
  return {Spread::multiply, Spread::square, multiply_lanes<kHeight, kLimbBits, kCapacity>,
          batch::LaneScans::on<Avx2Lanes>()};
}

}  // namespace

// The highest strips that divide the length, as those also let Karatsuba's method halve it most.
NarrowKernels avx2_kernels(const LaneLayout& layout) {
  if (layout.limb_bits == 27) return kernels_with<8, 27, kMaxVectorLimbs>();
  if (layout.limbs % 14 == 0) return kernels_with<14, 28>();
  if (layout.limbs % 10 == 0) return kernels_with<10, 28>();
  return kernels_with<8, 28>();
}

}  // namespace xtr::modp
