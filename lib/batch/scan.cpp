#include "batch/scan.hpp"

#include "arith/mask.hpp"

namespace xtr::batch {
namespace {

// Entries are of any type, and aligned only as words are.
using Single [[gnu::may_alias]] = Word;
using Pair [[gnu::vector_size(16), gnu::aligned(8), gnu::may_alias]] = Word;

// A strip of kPairs pairs of words stays in registers while the table goes by.
template <std::size_t kPairs>
void select_strip(Single* entry, const Single* table, std::size_t words, std::size_t count,
                  Word index) {
  Pair strip[kPairs] = {};
  for (std::size_t i = 0; i < count; ++i, table += words) {
    const Word mask = Mask::equal(i, index).word();
#pragma GCC unroll 12
    for (std::size_t k = 0; k < kPairs; ++k) {
      strip[k] |= *reinterpret_cast<const Pair*>(table + 2 * k) & mask;
    }
  }
#pragma GCC unroll 12
  for (std::size_t k = 0; k < kPairs; ++k) *reinterpret_cast<Pair*>(entry + 2 * k) = strip[k];
}

template <std::size_t kPairs>
void replace_strip(Single* table, const Single* entry, std::size_t words, std::size_t count,
                   Word index) {
  Pair strip[kPairs];
#pragma GCC unroll 12
  for (std::size_t k = 0; k < kPairs; ++k) strip[k] = *reinterpret_cast<const Pair*>(entry + 2 * k);
  for (std::size_t i = 0; i < count; ++i, table += words) {
    const Word mask = Mask::equal(i, index).word();
#pragma GCC unroll 12
    for (std::size_t k = 0; k < kPairs; ++k) {
      Pair* pair = reinterpret_cast<Pair*>(table + 2 * k);
      *pair = (*pair & ~mask) | (strip[k] & mask);
    }
  }
}

}  // namespace

void select_words(void* entry, const void* table, std::size_t words, std::size_t count,
                  Word index) {
  Single* to = static_cast<Single*>(entry);
  const Single* from = static_cast<const Single*>(table);
  std::size_t at = 0;
  for (; at + 24 <= words; at += 24) select_strip<12>(to + at, from + at, words, count, index);
  for (; at + 8 <= words; at += 8) select_strip<4>(to + at, from + at, words, count, index);
  for (; at + 2 <= words; at += 2) select_strip<1>(to + at, from + at, words, count, index);
  if (at == words) return;
  Word last = 0;
  for (std::size_t i = 0; i < count; ++i) {
    last |= from[i * words + at] & Mask::equal(i, index).word();
  }
  to[at] = last;
}

void replace_words(void* table, const void* entry, std::size_t words, std::size_t count,
                   Word index) {
  Single* to = static_cast<Single*>(table);
  const Single* from = static_cast<const Single*>(entry);
  std::size_t at = 0;
  for (; at + 24 <= words; at += 24) replace_strip<12>(to + at, from + at, words, count, index);
  for (; at + 8 <= words; at += 8) replace_strip<4>(to + at, from + at, words, count, index);
  for (; at + 2 <= words; at += 2) replace_strip<1>(to + at, from + at, words, count, index);
  if (at == words) return;
  for (std::size_t i = 0; i < count; ++i) {
    to[i * words + at] = Mask::equal(i, index).select(from[at], to[i * words + at]);
  }
}

}  // namespace xtr::batch
