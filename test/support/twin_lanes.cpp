#include "support/twin_lanes.hpp"

#include <algorithm>

namespace xtr::test {
namespace {

template <class Lane>
TwinLanes each(Lane lane) {
  TwinLanes result;
  for (std::size_t i = 0; i < kLanes; ++i) result.v[i] = lane(i);
  return result;
}

Wide product(Word a, Word b) { return Wide{a & kLaneLimbMask} * (b & kLaneLimbMask); }

// source[index mod 8], with no address that depends on the index.
Word pick(Word index, LaneWords source) {
  for (std::size_t half = kLanes / 2; half > 0; half /= 2) {
    const Mask upper = ~Mask::is_zero(index & half);
    for (std::size_t i = 0; i < half; ++i) source[i] = upper.select(source[i + half], source[i]);
  }
  return source[0];
}

}  // namespace

TwinLanes TwinLanes::broadcast(Word word) {
  return each([&](std::size_t) { return word; });
}
TwinLanes TwinLanes::load(const Word* from) {
  return each([&](std::size_t i) { return from[i]; });
}
TwinLanes TwinLanes::widen(const std::uint8_t* bytes) {
  return each([&](std::size_t i) { return bytes[i]; });
}
void TwinLanes::store(Word* to) const { std::copy(v.begin(), v.end(), to); }

TwinLanes operator+(const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) { return a.v[i] + b.v[i]; });
}
TwinLanes operator-(const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) { return a.v[i] - b.v[i]; });
}
TwinLanes operator*(const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) { return a.v[i] * b.v[i]; });
}
TwinLanes operator&(const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) { return a.v[i] & b.v[i]; });
}
TwinLanes operator^(const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) { return a.v[i] ^ b.v[i]; });
}
TwinLanes shift_right_signed(const TwinLanes& a, unsigned count) {
  return each([&](std::size_t i) { return static_cast<std::int64_t>(a.v[i]) >> count; });
}
TwinLanes shift_left(const TwinLanes& a, const TwinLanes& counts) {
  return each([&](std::size_t i) { return a.v[i] << counts.v[i]; });
}

TwinLanes add_low_product(const TwinLanes& sum, const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) { return sum.v[i] + (a.v[i] * b.v[i] & kLaneLimbMask); });
}
TwinLanes add_high_product(const TwinLanes& sum, const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) {
    return sum.v[i] + static_cast<Word>(product(a.v[i], b.v[i]) >> kLaneLimbBits);
  });
}

LaneMask equal(const TwinLanes& a, const TwinLanes& b) {
  Word bits = 0;
  for (std::size_t i = 0; i < kLanes; ++i) bits |= (Mask::equal(a.v[i], b.v[i]).word() & 1) << i;
  return static_cast<LaneMask>(bits);
}
TwinLanes select(LaneMask mask, const TwinLanes& if_set, const TwinLanes& if_clear) {
  return each([&](std::size_t i) {
    return Mask::from_bit((Word{mask} >> i) & 1).select(if_set.v[i], if_clear.v[i]);
  });
}
TwinLanes permute(const TwinLanes& indices, const TwinLanes& source) {
  return each([&](std::size_t i) { return pick(indices.v[i], source.v); });
}
TwinLanes permute(const TwinLanes& indices, const TwinLanes& low, const TwinLanes& high) {
  return select(equal(indices & TwinLanes::broadcast(kLanes), {}), permute(indices, low),
                permute(indices, high));
}
TwinLanes swap_pairs(const TwinLanes& a) {
  return each([&](std::size_t i) { return a.v[i ^ 1]; });
}

}  // namespace xtr::test
