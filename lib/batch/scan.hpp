// Reading and writing a table at a secret index, by a masked pass over all of it. An index past the
// end reads zeros, and writes nothing.
#pragma once

#include "arith/mask.hpp"
#include "arith/unroll.hpp"
#include "batch/cells.hpp"

namespace xtr::batch {

// On the registers L, which have
//   Vector, kWidth    a vector with ^ and &, and its lanes
//   broadcast, load and store
//   is_zero(v)        all ones in the lanes that are 0, as a vector that the optimiser cannot see
//   into pick(page, index) in each lane, value number index mod kPickWidth of those at `page`
// An Index is a Vector, with one for each lane, or a Word for them all.
template <class L>
class Scan {
 public:
  using Vector = typename L::Vector;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a Vector may be one Word.
  static constexpr std::size_t kVectorWords = sizeof(Vector) / sizeof(Word);

  // Among `count` cells that lie `stride` words apart, for the first `vectors` vectors of each.
  template <class Index>
  static void select(Word* x, const Word* cells, std::size_t stride, std::size_t count,
                     std::size_t vectors, const Index& index) {
    in_strips(vectors, [&]<std::size_t kCount>(std::size_t first) {
      gather<kCount, 1>(x + first * kVectorWords, cells + first * kVectorWords, stride, count,
                        index,
                        [](const Word* cell, std::size_t v) XTR_INLINE { return load(cell, v); });
    });
  }

  template <class Index>
  static void replace(Word* cells, const Word* x, std::size_t stride, std::size_t count,
                      std::size_t vectors, const Index& index) {
    in_strips(vectors, [&]<std::size_t kCount>(std::size_t first) {
      Vector strip[kCount];
      repeat<kCount>([&](std::size_t v) XTR_INLINE { strip[v] = load(x, first + v); });
      for (std::size_t i = 0; i < count; ++i) {
        Word* cell = cells + i * stride + first * kVectorWords;
        const Vector mask = matches(index, i);
        repeat<kCount>([&](std::size_t v) XTR_INLINE {
          const Vector old = load(cell, v);
          L::store(cell + v * kVectorWords, old ^ ((old ^ strip[v]) & mask));
        });
      }
    });
  }

  // `limbs` limbs of each lane's entry, from `count` pages that lie `stride` words apart. A page
  // has the first limbs of kPickWidth entries, then their second limbs, and so on.
  [[gnu::always_inline]] static void look_up(Word* x, const Word* pages, std::size_t stride,
                                             std::size_t count, std::size_t limbs,
                                             const Vector& index) {
    const Vector first_of_page = index & L::broadcast(~Word{L::kPickWidth - 1});
    in_strips(limbs, [&]<std::size_t kCount>(std::size_t first) {
      gather<kCount, L::kPickWidth>(
          x + first * kVectorWords, pages + page_words(first), stride, count, first_of_page,
          [&](const Word* page, std::size_t v)
              XTR_INLINE { return L::pick(page + page_words(v), index); });
    });
  }
  static constexpr std::size_t page_words(std::size_t limbs) {
    return limbs * kVectorWords * L::kPickWidth / L::kWidth;
  }

 private:
  static Vector load(const Word* cell, std::size_t v) { return L::load(cell + v * kVectorWords); }

  template <class Index>
  [[gnu::always_inline]] static Vector matches(const Index& index, std::size_t i) {
    if constexpr (std::is_same_v<Index, Word>) {
      return L::broadcast(Mask::equal(index, i).word());
    } else {
      return L::is_zero(index ^ L::broadcast(i));
    }
  }

  // The strip stays in registers while the table goes by. Cell i answers to the index i kStep.
  template <std::size_t kCount, std::size_t kStep, class Index, class Read>
  [[gnu::always_inline]] static void gather(Word* found, const Word* cell, std::size_t stride,
                                            std::size_t count, const Index& index, Read read) {
    Vector strip[kCount];
    repeat<kCount>([&](std::size_t v) XTR_INLINE { strip[v] = Vector{}; });
    for (std::size_t i = 0; i < count; ++i, cell += stride) {
      const Vector mask = matches(index, i * kStep);
      repeat<kCount>([&](std::size_t v)
                         XTR_INLINE { strip[v] = strip[v] ^ (read(cell, v) & mask); });
    }
    repeat<kCount>([&](std::size_t v) XTR_INLINE { L::store(found + v * kVectorWords, strip[v]); });
  }

  template <class Pass>
  [[gnu::always_inline]] static void in_strips(std::size_t vectors, Pass pass) {
    std::size_t v = 0;
    for (; v + 12 <= vectors; v += 12) pass.template operator()<12>(v);
    for (; v + 4 <= vectors; v += 4) pass.template operator()<4>(v);
    for (; v + 2 <= vectors; v += 2) pass.template operator()<2>(v);
    if (v < vectors) pass.template operator()<1>(v);
  }
};

// The passes over cells of whole vectors on a LaneType, as portable code sees them. Each lane has
// its own index.
struct LaneScans {
  void (*select)(Word* x, const Word* cells, std::size_t words, std::size_t count,
                 const Word* indices);
  void (*replace)(Word* cells, const Word* x, std::size_t words, std::size_t count,
                  const Word* indices);
  void (*look_up)(Word* x, const Word* pages, std::size_t limbs, std::size_t count,
                  const Word* indices);

  template <class L, class S = Scan<L>>
  static constexpr LaneScans on() {
    return {
        [](Word* x, const Word* cells, std::size_t words, std::size_t count, const Word* indices) {
          S::select(x, cells, words, count, words / S::kVectorWords, L::of(indices));
        },
        [](Word* cells, const Word* x, std::size_t words, std::size_t count, const Word* indices) {
          S::replace(cells, x, words, count, words / S::kVectorWords, L::of(indices));
        },
        [](Word* x, const Word* pages, std::size_t limbs, std::size_t count, const Word* indices) {
          S::look_up(x, pages, S::page_words(limbs), count, limbs, L::of(indices));
        }};
  }
};

// The same on any processor, with one index. `x` lies outside the cells.
void select(WordSpan x, const Cells& cells, Word index);
void replace(const Cells& cells, WordView x, Word index);

}  // namespace xtr::batch
