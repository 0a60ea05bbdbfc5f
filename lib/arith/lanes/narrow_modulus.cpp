#include "arith/lanes/narrow_modulus.hpp"

#include <algorithm>

namespace xtr {
namespace {

constexpr std::size_t kSpareBits = 9;

std::int64_t as_signed(Word limb) { return static_cast<std::int64_t>(limb); }

LaneLayout layout_of(std::size_t limbs, std::size_t page_width = kLanes) {
  return {limbs, NarrowModulus::limb_bits_for(limbs), sizeof(NarrowLimb), page_width};
}

std::size_t limbs_for(const BigNum& p) {
  std::size_t least = 1;
  while (least * NarrowModulus::limb_bits_for(least) < p.bits() + kSpareBits) ++least;
  return with_size(NarrowModulus::Sizes(), least, []<std::size_t N>() { return N; });
}

NarrowRow row_of(Word limb) {
  NarrowRow row{};
  row.lanes.fill(static_cast<NarrowLimb>(limb));
  return row;
}

std::vector<NarrowRow> rows_of(const Words& limbs) {
  std::vector<NarrowRow> rows(limbs.size());
  std::transform(limbs.begin(), limbs.end(), rows.begin(), row_of);
  return rows;
}

}  // namespace

Words carried_limbs_var(const BigNum& x, const LaneLayout& layout) {
  const Word half = Word{1} << (layout.limb_bits - 1);
  const Word sign = x.is_negative() ? ~Word{0} : 1;
  Words limbs = x.to_words(layout.limbs, layout.limb_bits);
  Word carry = 0;
  for (Word& limb : limbs) {
    const Word raised = limb + carry + half;
    carry = raised >> layout.limb_bits;
    limb = sign * ((raised & (2 * half - 1)) - half);
  }
  return limbs;
}

// In linear time, as the checking build calls it on every product.
BigNum signed_value_var(const Word* limbs, const LaneLayout& layout) {
  const std::size_t bits = layout.limbs * layout.limb_bits;
  Words low(layout.limbs);
  SignedWide carry = 0;
  for (Word& limb : low) {
    carry += as_signed(*limbs++);
    limb = static_cast<Word>(carry) & ((Word{1} << layout.limb_bits) - 1);
    carry >>= layout.limb_bits;
  }
  Bytes bytes(ceil_div(bits, 8));
  limbs_to_bytes(bytes, low, layout.limb_bits);
  const BigNum high = BigNum(static_cast<Word>(carry < 0 ? -carry : carry)) << bits;
  return BigNum::from_bytes(bytes) + (carry < 0 ? -high : high);
}

Words nearest_residue_var(const BigNum& x, const BigNum& p, const LaneLayout& layout) {
  const BigNum half = p >> 1;
  return carried_limbs_var((x + half) % p - half, layout);
}

std::size_t weight_var(const Word* rows, std::size_t count, std::size_t limb_bits) {
  std::int64_t most = 0;
  for (std::size_t i = 0; i < count; ++i) {
    NarrowRow row;
    std::memcpy(row.lanes.data(), rows + i * kNarrowRowWords, sizeof(row));
    for (const std::int64_t limb : row.lanes) most = std::max({most, limb, -limb});
  }
  return ceil_div(most, (Word{1} << (limb_bits - 1)) + 256);
}

NarrowDivisor::NarrowDivisor(const BigNum& modulus, const LaneLayout& layout)
    : p(rows_of(carried_limbs_var(modulus, layout))),
      negated_inverse(row_of(xtr::negated_inverse(modulus.low_word()))) {
  p.emplace_back();
  const Word multiple = negated_inverse.lanes[0] & ((Word{1} << layout.limb_bits) - 1);
  unshifter =
      rows_of(nearest_residue_var((modulus * multiple + 1) >> layout.limb_bits, modulus, layout));
}

NarrowModulus::NarrowModulus(const BigNum& prime, std::size_t page_width)
    : LaneModulus(prime, layout_of(limbs_for(prime), page_width)), divisor(prime, *this) {
  const BigNum r = power_of_two(limbs * limb_bits);
  const BigNum c = r >> (kSpareBits - 1);
  ceiling = limbs_of(c);
  std::ranges::copy(nearest_residue_var(r, prime, *this), one.begin());
  for (std::size_t k = 1; k <= kLanes / 2; ++k) {
    const Words nearest = carried_limbs_var((c * k + (prime >> 1)) / prime * prime, *this);
    for (std::size_t i = 0; i < limbs; ++i) {
      multiples[i].lanes[k] = static_cast<NarrowLimb>(nearest[i]);
      multiples[i].lanes[kLanes - k] = -static_cast<NarrowLimb>(nearest[i]);
    }
  }
}

bool NarrowModulus::is_below_var(const Word* pack, std::size_t count, const Word* bound,
                                 Word numerator, Word denominator) {
  const LaneLayout layout = layout_of(count);
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    LaneLimbs x;
    layout.read(pack, lane, x.data());
    for (const Word scale : {denominator, 0 - denominator}) {
      std::int64_t slack = -1;
      for (std::size_t i = 0; i < count; ++i) {
        slack = (slack + as_signed(bound[i] * numerator - x[i] * scale)) >> layout.limb_bits;
      }
      if (slack < 0) return false;
    }
  }
  return true;
}

}  // namespace xtr
