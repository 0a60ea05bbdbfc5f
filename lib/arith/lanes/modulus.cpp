#include "arith/lanes/modulus.hpp"

#include <algorithm>

#include "arith/mask.hpp"

namespace xtr {
namespace {

using HalfWord [[gnu::may_alias]] = std::int32_t;

LaneLayout wide_layout(const BigNum& p) {
  const std::size_t least = ceil_div(p.bits() + 4, kWideLimbBits);
  const std::size_t limbs =
      with_size(WideModulus::Sizes(), least, []<std::size_t N>() { return N; });
  return {limbs, kWideLimbBits, sizeof(Word), 2 * kLanes};
}

}  // namespace

void LaneLayout::read(const Word* pack, std::size_t lane, Word* to, std::size_t width) const {
  const auto* halves = reinterpret_cast<const HalfWord*>(pack);
  const bool whole = lane_bytes == sizeof(Word);
  for (std::size_t i = 0, count = limbs; i < count; ++i, lane += width) {
    to[i] = whole ? pack[lane] : static_cast<Word>(halves[lane]);
  }
}

void LaneLayout::write(Word* pack, std::size_t lane, const Word* from, std::size_t width) const {
  auto* halves = reinterpret_cast<HalfWord*>(pack);
  const WordView integer(from, limbs);
  if (lane_bytes == sizeof(Word)) {
    for (const Word limb : integer) pack[std::exchange(lane, lane + width)] = limb;
  } else {
    for (const Word limb : integer)
      halves[std::exchange(lane, lane + width)] = static_cast<std::int32_t>(limb);
  }
}

void LaneLayout::broadcast(Word* pack, const Word* from) const {
  const std::size_t words = pack_words() / limbs;
  for (const Word limb : WordView(from, limbs)) {
    pack = std::fill_n(pack, words, words == kLanes ? limb : (limb & 0xffffffff) | limb << 32);
  }
}

void LaneLayout::put(Word* pack, std::size_t lane, WordView from, std::size_t bits) const {
  LaneLimbs integer;
  repack({integer.data(), limbs}, limb_bits, from, bits);
  write(pack, lane, integer.data());
}

void LaneLayout::get(const Word* pack, std::size_t lane, WordSpan to, std::size_t bits) const {
  LaneLimbs integer;
  read(pack, lane, integer.data());
  repack(to, bits, {integer.data(), limbs}, limb_bits);
}

// It takes p off, unless that would borrow.
void LaneLayout::encode(ByteSpan bytes, Word* x, const Word* p) const {
  const WordSpan integer(x, limbs);
  const Word mask = (Word{1} << limb_bits) - 1;
  Word borrow = 0;
  for (std::size_t i = 0; i < integer.size(); ++i) borrow = (x[i] - p[i] - borrow) >> 63;
  const Word taken = ~Mask::from_bit(std::exchange(borrow, 0)).word();
  for (Word& limb : integer) {
    limb -= (*p++ & taken) + borrow;
    borrow = limb >> 63;
    limb &= mask;
  }
  limbs_to_bytes(bytes, integer, limb_bits);
}

LaneModulus::LaneModulus(const BigNum& prime, const LaneLayout& layout)
    : LaneLayout(layout),
      p(limbs_of(prime)),
      one(limbs_of(power_of_two(limbs * limb_bits) % prime)),
      r_squared(limbs_of(power_of_two(2 * limbs * limb_bits) % prime)),
      ceiling(p) {}

LaneLimbs LaneModulus::limbs_of(const BigNum& value) const {
  LaneLimbs result{};
  std::copy_n(value.to_words(limbs, limb_bits).data(), limbs, result.data());
  return result;
}

WideModulus::WideModulus(const BigNum& prime)
    : LaneModulus(prime, wide_layout(prime)),
      is_tight(prime.bits() + 8 > limbs * kWideLimbBits),
      negated_inverse(xtr::negated_inverse(p[0])) {
  if (!is_tight) ceiling = limbs_of(prime << (limbs * kWideLimbBits - 8 - prime.bits()));
  reciprocal = static_cast<Word>((Wide{1} << 84) / ceiling[limbs - 1]);
  for (std::size_t i = 0; i < limbs; ++i) {
    for (Word k = 0; k < multiples[i].size(); ++k) {
      multiples[i][k] = (k - kNegativeMultiples) * ceiling[i];
    }
  }
}

}  // namespace xtr
