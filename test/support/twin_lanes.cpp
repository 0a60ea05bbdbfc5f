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

Wide product(Word a, Word b) { return Wide{a & kWideLimbMask} * (b & kWideLimbMask); }

// source[index mod 8], with no address that depends on the index.
Word lane_at(Word index, LaneWords source) {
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
void TwinLanes::store(Word* to, const TwinLanes& a) { std::copy(a.v.begin(), a.v.end(), to); }
TwinLanes TwinLanes::is_zero(const TwinLanes& a) {
  return each([&](std::size_t i) { return Mask::is_zero(a.v[i]).word(); });
}
TwinLanes TwinLanes::pick(const Word* page, const TwinLanes& indices) {
  return permute(indices, load(page), load(page + kLanes));
}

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
  return each([&](std::size_t i) { return sum.v[i] + (a.v[i] * b.v[i] & kWideLimbMask); });
}
TwinLanes add_high_product(const TwinLanes& sum, const TwinLanes& a, const TwinLanes& b) {
  return each([&](std::size_t i) {
    return sum.v[i] + static_cast<Word>(product(a.v[i], b.v[i]) >> kWideLimbBits);
  });
}

TwinLanes select(LaneMask mask, const TwinLanes& if_set, const TwinLanes& if_clear) {
  return each([&](std::size_t i) {
    return Mask::from_bit((Word{mask} >> i) & 1).select(if_set.v[i], if_clear.v[i]);
  });
}
TwinLanes permute(const TwinLanes& indices, const TwinLanes& source) {
  return each([&](std::size_t i) { return lane_at(indices.v[i], source.v); });
}
TwinLanes permute(const TwinLanes& indices, const TwinLanes& low, const TwinLanes& high) {
  return each([&](std::size_t i) {
    return Mask::is_zero(indices.v[i] & kLanes)
        .select(lane_at(indices.v[i], low.v), lane_at(indices.v[i], high.v));
  });
}
TwinLanes swap_pairs(const TwinLanes& a) {
  return each([&](std::size_t i) { return a.v[i ^ 1]; });
}

}  // namespace xtr::test
