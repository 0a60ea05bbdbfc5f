// Storage for the batch methods. A cell is one element, or one in each of several lanes, in as many
// words as its family says.
#pragma once

#include "arith/word.hpp"

namespace xtr::batch {

// A view of cells of one width.
class Cells {
 public:
  Cells(Word* data, std::size_t width, std::size_t size)
      : data_(data), width_(width), size_(size) {}

  Word* data() const { return data_; }
  std::size_t width() const { return width_; }
  std::size_t size() const { return size_; }
  WordSpan operator[](std::size_t i) const { return {data_ + i * width_, width_}; }
  Cells subspan(std::size_t first, std::size_t size) const {
    return {data_ + first * width_, width_, size};
  }

 private:
  friend class CellStore;
  Word* data_;
  std::size_t width_;
  std::size_t size_;
};

// For wipe_stack(): a step on lanes goes 88 KiB deep for the longest p.
constexpr std::size_t kBatchStackKibibytes = 92;

constexpr std::size_t kLineWords = 8;

// The start of a cache line, 1 to kLineWords words on.
inline Word* next_line(Word* data) {
  return data + kLineWords - reinterpret_cast<std::uintptr_t>(data) / sizeof(Word) % kLineWords;
}

// Owns cells that start as zeros, on a cache line, and are wiped at the end.
class CellStore : public Cells {
 public:
  CellStore(std::size_t width, std::size_t size)
      : Cells(nullptr, width, size), words_(width * size + kLineWords) {
    data_ = next_line(words_.data());
  }
  CellStore(CellStore&&) = default;
  CellStore& operator=(CellStore&&) = default;

 private:
  Words words_;
};

inline void copy(WordSpan to, WordView from) {
  std::memmove(to.data(), from.data(), from.size_bytes());
}

}  // namespace xtr::batch
