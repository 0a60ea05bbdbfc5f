#include "arith/lane_modulus.hpp"

#include <algorithm>

namespace xtr {
namespace {

// Writes `to_count` limbs of `to_bits` bits from `from_count` of `from_bits`.
template <class Read, class Write>
void repack(Read read, std::size_t from_count, std::size_t from_bits, Write write,
            std::size_t to_count, std::size_t to_bits) {
  const Word mask = ~Word{0} >> (kWordBits - to_bits);
  std::size_t next = 0;
  Wide pending = 0;
  std::size_t pending_bits = 0;
  for (std::size_t i = 0; i < to_count; ++i) {
    for (; pending_bits < to_bits && next < from_count; pending_bits += from_bits) {
      pending |= Wide{read(next++)} << (pending_bits % kWordBits);
    }
    write(i, static_cast<Word>(pending) & mask);
    pending >>= to_bits;
    pending_bits -= to_bits;
  }
}

}  // namespace

LaneLimbs lane_limbs(const BigNum& value) {
  const Words words = value.to_words(ceil_div(value.bits(), kLaneLimbBits), kLaneLimbBits);
  LaneLimbs limbs{};
  std::copy(words.begin(), words.end(), limbs.begin());
  return limbs;
}

LaneModulus::LaneModulus(const BigNum& prime)
    : bits(prime.bits()),
      limbs(with_lane_limbs_for(bits, []<std::size_t N>() { return N; })),
      p(lane_limbs(prime)),
      negated_inverse(xtr::negated_inverse(prime.low_word())),
      one(lane_limbs(power_of_two(limbs * kLaneLimbBits) % prime)),
      r_squared(lane_limbs(power_of_two(2 * limbs * kLaneLimbBits) % prime)),
      ceiling(is_tight() ? p : lane_limbs(prime << (limbs * kLaneLimbBits - 8 - bits))),
      reciprocal(static_cast<Word>((Wide{1} << 72) / ceiling[limbs - 1])) {}

void LaneBlock::put(std::size_t lane, std::size_t count, WordView limbs, std::size_t limb_bits) {
  repack([&](std::size_t i) { return limbs[i]; }, limbs.size(), limb_bits,
         [&](std::size_t i, Word limb) { rows[i][lane] = limb; }, count, kLaneLimbBits);
}

void LaneBlock::get(std::size_t lane, std::size_t count, WordSpan limbs,
                    std::size_t limb_bits) const {
  repack([&](std::size_t i) { return rows[i][lane]; }, count, kLaneLimbBits,
         [&](std::size_t i, Word limb) { limbs[i] = limb; }, limbs.size(), limb_bits);
}

}  // namespace xtr
