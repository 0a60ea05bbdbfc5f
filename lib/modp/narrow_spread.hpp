// The product and the square of one residue whose limbs lie side by side, eight to a vector.
//
// Columns go in blocks of eight, as the even four and the odd four. Eight limbs of one factor stay
// in registers, each in every lane, while the other factor goes by at all eight offsets.
//
// The reduction has no chain from digit to digit. It cuts the lowest block into eight digits, of
// weight 2, and adds digit k times W^(k - 8) mod p to the blocks above. So a column sums 3n
// products of carried limbs, and a result is within 4.1 Wp of ab/R.
#pragma once

#include "arith/lanes/narrow_strips.hpp"
#include "modp/narrow_ring.hpp"

namespace xtr::modp {

template <NarrowRegisters Registers, unsigned kLimbBits>
class NarrowSpread {
 public:
  static void multiply(const NarrowConstants& constants, Word* out, const Word* a, const Word* b) {
    const std::size_t blocks = constants.blocks;
    Workspace space(b, blocks);
    for (std::size_t i = 0; i < blocks; ++i) {
      Strip strip;
      load_strip(strip, a + i * kNarrowRowWords);
      add_blocks(space.columns + i, blocks + 1, strip, space.windows_of(0));
    }
    reduce(constants, out, space.columns);
  }

  // Each limb meets itself once, and those above it twice.
  static void square(const NarrowConstants& constants, Word* out, const Word* x) {
    const std::size_t blocks = constants.blocks;
    Workspace space(x, blocks);
    for (std::size_t i = 0; i < blocks; ++i) {
      Strip strip;
      load_strip(strip, x + i * kNarrowRowWords);
      add_diagonal(space.columns + 2 * i, strip, space.windows_of(i));
      add_blocks(space.columns + 2 * i + 2, blocks - i - 1, strip, space.windows_of(i + 2));
    }
    reduce(constants, out, space.columns);
  }

 private:
  using Lanes = typename Registers::Lanes;
  using Factor = typename Registers::Factor;
  using Sum = typename Registers::Sum;
  using Block = Sum[2];
  using Strip = Lanes[kLanes];

  static constexpr Word kHalf = Word{1} << (kLimbBits - 1);

  struct Workspace {
    [[gnu::always_inline]] Workspace(const Word* x, std::size_t blocks) {
      // (W + 1) W/2 centres the two digits that Cutter takes from a column.
      const Sum start = Sum::broadcast((kHalf << kLimbBits) + kHalf);
      Factor* window = windows;
      Block* column = columns;
      Lanes below{};
      const auto add = [&]<int... k>(Lanes limbs, std::integer_sequence<int, k...>) XTR_INLINE {
        ((window[kLanes - 1 - k] = Registers::even(Registers::template slide<k>(below, limbs))),
         ...);
        window += kLanes;
        below = limbs;
      };
      for (std::size_t i = 0; i < blocks; ++i, column += 2) {
        add(Lanes::load(x + i * kNarrowRowWords), std::make_integer_sequence<int, kLanes>());
        column[0][0] = column[0][1] = column[1][0] = column[1][1] = start;
      }
      add(Lanes{}, std::make_integer_sequence<int, kLanes>());
      *window = Factor{};
    }
    // Window j, from -7 on, has the limbs j, j + 2, j + 4 and j + 6.
    const Factor* windows_of(std::size_t block) const { return windows + (block + 1) * kLanes - 1; }

    Factor windows[kMaxVectorLimbs + 2 * kLanes];
    Block columns[2 * kMaxVectorLimbs / kLanes];
  };

  // Cuts each column in three, and adds the upper parts to the next two: limbs of weight 2.
  class Cutter {
   public:
    [[gnu::always_inline]] Lanes operator()(const Block& x) {
      const Lanes mask = Lanes::broadcast(2 * kHalf - 1);
      const Lanes high =
          shift_right_signed(Registers::template join_from<32>(x[0], x[1]), 2 * kLimbBits - 32);
      const Lanes upper = (Registers::template join_from<kLimbBits>(x[0], x[1]) & mask) +
                          Registers::slide(std::exchange(high_, high), high);
      return (Registers::join(x[0], x[1]) & mask) - Lanes::broadcast(2 * kHalf) +
             Registers::slide(std::exchange(upper_, upper), upper);
    }

   private:
    Lanes high_{};
    Lanes upper_ = Lanes::broadcast(kHalf);
  };

  [[gnu::always_inline]] static void load_strip(Strip& strip, const Word* row) {
    using Limb [[gnu::may_alias]] = NarrowLimb;
    const Limb* limbs = reinterpret_cast<const Limb*>(row);
    obscure(limbs);  // A broadcast from memory takes no arithmetic unit.
    repeat<kLanes>([&](std::size_t k) XTR_INLINE { strip[k] = Lanes::broadcast(limbs[k]); });
  }

  // Adds left(half, k) right(half, k) to each half of a block, for k below kRows.
  template <std::size_t kRows = kLanes, class Left, class Right>
  [[gnu::always_inline]] static void add_block(Block& block, Left left, Right right) {
    Sum even = Registers::even(left(0, 0)) * right(0, 0) + block[0];
    Sum odd = Registers::even(left(1, 0)) * right(1, 0) + block[1];
    repeat<kRows - 1>([&](std::size_t k) XTR_INLINE {
      even = add_product(even, Registers::even(left(0, k + 1)), right(0, k + 1));
      odd = add_product(odd, Registers::even(left(1, k + 1)), right(1, k + 1));
    });
    block[0] = even;
    block[1] = odd;
  }
  static auto rows_of(const Strip& strip) {
    return [&](std::size_t /*half*/, std::size_t k) XTR_INLINE { return strip[k]; };
  }
  static auto offsets_of(const Factor*& windows) {
    return [&](std::size_t half, std::size_t k) XTR_INLINE {
      obscure(windows);
      return *(windows + half - k);
    };
  }

  [[gnu::always_inline]] static void add_blocks(Block* out, std::size_t count, const Strip& strip,
                                                const Factor* windows) {
    for (const Block* const end = out + count; out != end; ++out, windows += kLanes) {
      obscure(out);
      add_block(*out, rows_of(strip), offsets_of(windows));
    }
  }

  // For a limb k of four, whose square is in column 2k of a block: the shifts that make its factor
  // zero in the columns below that, and double it in those above.
  static constexpr auto kDiagonal = [] {
    std::array<std::array<NarrowRow, kLanes / 2>, 2> shifts{};
    for (std::size_t column = 0; column < kLanes; ++column) {
      for (std::size_t k = 0; k < kLanes / 2; ++k) {
        shifts[column % 2][k].lanes[column / 2 * 2] = column < 2 * k ? 32 : column > 2 * k;
      }
    }
    return shifts;
  }();

  // The two blocks where a strip meets its own limbs. It is left doubled.
  [[gnu::always_inline]] static void add_diagonal(Block* out, Strip& strip, const Factor* windows) {
    constexpr std::size_t kRows = kLanes / 2;
    const auto* shifts = &kDiagonal;
    obscure(shifts);
    const auto shifted = [&](std::size_t half, std::size_t k) XTR_INLINE {
      return shift_left(strip[k], Lanes::load((*shifts)[half][k % kRows].words()));
    };
    const auto double_from = [&](std::size_t first) XTR_INLINE {
      repeat<kRows>([&](std::size_t k)
                        XTR_INLINE { strip[first + k] = strip[first + k] + strip[first + k]; });
    };
    add_block<kRows>(out[0], shifted, offsets_of(windows));
    double_from(0);
    windows += kLanes;
    obscure(shifts);
    add_block(
        out[1],
        [&](std::size_t half, std::size_t k)
            XTR_INLINE { return k < kRows ? strip[k] : shifted(half, k); },
        offsets_of(windows));
    double_from(kRows);
  }

  // As R >= 64 Wp, the top column is zero and the next within W^2/4 of it: nothing is left over.
  [[gnu::noinline]] static void reduce(const NarrowConstants& constants, Word* out, Block* x) {
    const std::size_t blocks = constants.blocks;
    Cutter cut;
    NarrowRow digits;
    Lanes::store(digits.words(), cut(*x));
    for (std::size_t i = 0; i < blocks; ++i) {
      Strip strip;
      load_strip(strip, digits.words());
      const NarrowRow* folds = constants.folds.data();
      const auto fold_into = [&](Block& block) XTR_INLINE {
        add_block(block, rows_of(strip), [&](std::size_t half, std::size_t k) XTR_INLINE {
          return Registers::even(Lanes::load(folds[half * kLanes + k].words()));
        });
        folds += 2 * kLanes;
        obscure(folds);
      };
      // The next digits are cut first, to be ready when the other blocks are done.
      fold_into(*++x);
      Lanes::store(digits.words(), cut(*x));
      for (Block* block = x + 1; block != x + blocks; ++block) {
        obscure(block);
        fold_into(*block);
      }
    }

    const Lanes half = Lanes::broadcast(kHalf);
    Lanes limbs = Lanes::load(digits.words());
    Lanes below{};
    for (std::size_t i = 0; i < blocks; ++i) {
      if (i > 0) limbs = cut(x[i]);
      const Lanes carries = shift_right_signed(limbs + half, kLimbBits);
      const Lanes kept = ((limbs + half) & Lanes::broadcast(2 * kHalf - 1)) - half;
      Lanes::store(out + i * kNarrowRowWords, kept + Registers::slide(below, carries));
      below = carries;
    }
  }
};

}  // namespace xtr::modp
