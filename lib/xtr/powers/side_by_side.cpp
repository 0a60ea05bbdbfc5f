// The ladder with a base and a secret in each lane.
#include "arith/lanes/modulus.hpp"
#include "xtr/group.hpp"
#include "xtr/powers/climb.hpp"

namespace xtr::trace {
namespace {

// For climb_in(). Bit i of a word is that of lane i.
class EachExponent {
 public:
  static constexpr Word kOnes = (Word{1} << kLanes) - 1;

  EachExponent(const LaneLayout& layout, const Exponents& secrets, std::size_t first)
      : lanes_in_word_(sizeof(Word) / layout.lane_bytes) {
    for (std::size_t i = 0; i < kLanes; ++i) n_[i] = secrets[secrets.size() == 1 ? 0 : first + i];
  }

  Word bit(std::size_t i) const {
    Word bits = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) bits |= bits_at(n_[lane], i) << lane;
    return bits;
  }

  void select(const TraceField& f, Word* out, Word bits, const Word* if_set,
              const Word* if_clear) const {
    // One vector of wide lanes, or two of narrow ones, which have the lower lane in the low half.
    LaneWords masks;
    for (std::size_t i = 0; i < kLanes; ++i) {
      const auto of = [&](std::size_t lane) {
        return Mask::from_bit(bits >> lane % kLanes & 1).word();
      };
      masks[i] = of(i * lanes_in_word_) >> 32 | of((i + 1) * lanes_in_word_ - 1) << 32;
    }
    for (std::size_t at = 0, words = f.words(); at < words; at += kLanes) {
      LaneWords chosen;
      repeat<kLanes>([&](std::size_t i) XTR_INLINE {
        chosen[i] = if_clear[at + i] ^ (masks[i] & (if_set[at + i] ^ if_clear[at + i]));
      });
      std::copy(chosen.begin(), chosen.end(), out + at);
    }
  }

 private:
  std::size_t lanes_in_word_;
  std::array<WordView, kLanes> n_;
};

}  // namespace

std::vector<Bytes> TraceGroup::raise_each(std::span<const Bytes> bases,
                                          const Exponents& secrets) const {
  if (!backend_.lanes) return KeyGroup::raise_each(bases, secrets);
  const PhaseScope scope(Phase::exponentiate, "ladder");
  const TraceField& f = *backend_.widest().field;
  const batch::CellStore scratch(f.words(), 4);
  std::vector<Bytes> powers(bases.size());
  std::size_t first = 0;
  for (; first + kLanes <= bases.size(); first += kLanes) {
    const auto some = bases.subspan(first, kLanes);
    const Trace c = Trace::in_lanes(f, std::vector<ByteView>(some.begin(), some.end()));
    const Triple<Trace> s = {c.integer(3), c, twice(c)};
    const EachExponent n(*backend_.modulus, secrets, first);
    climb_in(f, c.words(), {s.previous.words(), s.middle.words(), s.next.words()},
             f.parts<4>(scratch.data()), n, secrets.bits());
    n.select(f, c.words(), n.bit(0), s.middle.words(), s.previous.words());
    f.encode(std::span(powers).subspan(first), c.words());
  }
  wipe_stack<batch::kBatchStackKibibytes>();
  Exponents rest(secrets.bits());
  for (std::size_t i = first; i < bases.size(); ++i) rest.add(secrets[secrets.size() == 1 ? 0 : i]);
  std::ranges::move(KeyGroup::raise_each(bases.subspan(first), rest), powers.data() + first);
  return powers;
}

}  // namespace xtr::trace
