// Reading and writing a table at a secret index, by a masked pass over all of it.
#pragma once

#include "arith/word.hpp"

namespace xtr::batch {

// The table has `count` entries of `words` words. An index past the end reads zeros, and writes
// nothing. `entry` lies outside the table.
void select_words(void* entry, const void* table, std::size_t words, std::size_t count, Word index);
void replace_words(void* table, const void* entry, std::size_t words, std::size_t count,
                   Word index);

template <class T>
concept MadeOfWords = std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(Word) == 0;

template <MadeOfWords T>
void select(T& entry, std::span<const std::type_identity_t<T>> table, Word index) {
  select_words(&entry, table.data(), sizeof(T) / sizeof(Word), table.size(), index);
}

template <MadeOfWords T>
void replace(std::span<std::type_identity_t<T>> table, const T& entry, Word index) {
  replace_words(table.data(), &entry, sizeof(T) / sizeof(Word), table.size(), index);
}

}  // namespace xtr::batch
