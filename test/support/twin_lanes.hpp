// WideLanes in plain C++, so that the vector algorithms can be tested on any processor, and
// checked under valgrind, which cannot run AVX-512.
#pragma once

#include "arith/lanes/wide_lanes.hpp"
#include "arith/mask.hpp"

namespace xtr::test {

// The operations are out of line, which keeps unrolled kernels quick to compile.
struct TwinLanes {
  using Vector = TwinLanes;
  static constexpr std::size_t kWidth = kLanes;
  static constexpr std::size_t kPickWidth = 2 * kLanes;

  LaneWords v;

  static TwinLanes broadcast(Word word);
  static TwinLanes load(const Word* from);
  static TwinLanes widen(const std::uint8_t* bytes);
  static TwinLanes of(const Word* words) { return load(words); }
  static void store(Word* to, const TwinLanes& a);
  static TwinLanes is_zero(const TwinLanes& a);
  static TwinLanes pick(const Word* page, const TwinLanes& indices);
};

TwinLanes operator+(const TwinLanes& a, const TwinLanes& b);
TwinLanes operator-(const TwinLanes& a, const TwinLanes& b);
TwinLanes operator*(const TwinLanes& a, const TwinLanes& b);
TwinLanes operator&(const TwinLanes& a, const TwinLanes& b);
TwinLanes operator^(const TwinLanes& a, const TwinLanes& b);
TwinLanes shift_right_signed(const TwinLanes& a, unsigned count);
TwinLanes shift_left(const TwinLanes& a, const TwinLanes& counts);

TwinLanes add_low_product(const TwinLanes& sum, const TwinLanes& a, const TwinLanes& b);
TwinLanes add_high_product(const TwinLanes& sum, const TwinLanes& a, const TwinLanes& b);

TwinLanes select(LaneMask mask, const TwinLanes& if_set, const TwinLanes& if_clear);
TwinLanes permute(const TwinLanes& indices, const TwinLanes& source);
TwinLanes permute(const TwinLanes& indices, const TwinLanes& low, const TwinLanes& high);
TwinLanes swap_pairs(const TwinLanes& a);

static_assert(WideLanes<TwinLanes>);

}  // namespace xtr::test
