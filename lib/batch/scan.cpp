#include "batch/scan.hpp"

#include "arith/mask.hpp"
#include "arith/unroll.hpp"

namespace xtr::batch {
namespace {

// Entries are of any type, and aligned only as words are.
struct [[gnu::may_alias]] Single {
  Word bits;
};
struct [[gnu::may_alias, gnu::packed, gnu::aligned(8)]] Pair {
  Word bits [[gnu::vector_size(16)]];
};

// A strip of an entry stays in registers while the table goes by.
template <class Part, std::size_t kParts>
struct Select {
  static void run(Word* entry, const Word* table, std::size_t words, std::size_t count,
                  Word index) {
    Part strip[kParts] = {};
    for (std::size_t i = 0; i < count; ++i) {
      const Part* from = reinterpret_cast<const Part*>(table + i * words);
      const Word mask = Mask::equal(i, index).word();
      repeat<kParts>([&](std::size_t k) XTR_INLINE { strip[k].bits |= from[k].bits & mask; });
    }
    repeat<kParts>([&](std::size_t k) XTR_INLINE { reinterpret_cast<Part*>(entry)[k] = strip[k]; });
  }
};

template <class Part, std::size_t kParts>
struct Replace {
  static void run(Word* table, const Word* entry, std::size_t words, std::size_t count,
                  Word index) {
    Part strip[kParts];
    repeat<kParts>([&](std::size_t k)
                       XTR_INLINE { strip[k] = reinterpret_cast<const Part*>(entry)[k]; });
    for (std::size_t i = 0; i < count; ++i) {
      Part* to = reinterpret_cast<Part*>(table + i * words);
      const Word mask = Mask::equal(i, index).word();
      repeat<kParts>([&](std::size_t k) XTR_INLINE {
        to[k].bits = (to[k].bits & ~mask) | (strip[k].bits & mask);
      });
    }
  }
};

template <template <class, std::size_t> class Pass>
void in_strips(Word* to, const Word* from, std::size_t words, std::size_t count, Word index) {
  std::size_t at = 0;
  for (; at + 24 <= words; at += 24) Pass<Pair, 12>::run(to + at, from + at, words, count, index);
  for (; at + 8 <= words; at += 8) Pass<Pair, 4>::run(to + at, from + at, words, count, index);
  for (; at + 2 <= words; at += 2) Pass<Pair, 1>::run(to + at, from + at, words, count, index);
  if (at < words) Pass<Single, 1>::run(to + at, from + at, words, count, index);
}

}  // namespace

void select_words(void* entry, const void* table, std::size_t words, std::size_t count,
                  Word index) {
  in_strips<Select>(static_cast<Word*>(entry), static_cast<const Word*>(table), words, count,
                    index);
}

void replace_words(void* table, const void* entry, std::size_t words, std::size_t count,
                   Word index) {
  in_strips<Replace>(static_cast<Word*>(table), static_cast<const Word*>(entry), words, count,
                     index);
}

}  // namespace xtr::batch
