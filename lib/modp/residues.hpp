// Storage for residues, whose size is a run-time value.
#pragma once

#include <cstdint>

#include "arith/word.hpp"

namespace xtr::modp {

// A view of cells of one width: the Cells of lib/batch.
class Residues {
 public:
  Residues(Word* data, std::size_t width, std::size_t size)
      : data_(data), width_(width), size_(size) {}

  Word* data() const { return data_; }
  std::size_t size() const { return size_; }
  WordSpan operator[](std::size_t i) const { return {data_ + i * width_, width_}; }
  Residues subspan(std::size_t first, std::size_t size) const {
    return {data_ + first * width_, width_, size};
  }

 private:
  Word* data_;
  std::size_t width_;
  std::size_t size_;
};

// Owns cells that start as zeros, on a cache line, and are wiped at the end.
class ResidueStore {
 public:
  ResidueStore(std::size_t width, std::size_t size)
      : words_(width * size + kLineWords), cells_(first_line(words_.data()), width, size) {}
  ResidueStore(ResidueStore&&) = default;
  ResidueStore& operator=(ResidueStore&&) = default;

  Residues cells() const { return cells_; }
  std::size_t size() const { return cells_.size(); }
  WordSpan operator[](std::size_t i) const { return cells_[i]; }

 private:
  static constexpr std::size_t kLineWords = 8;

  static Word* first_line(Word* data) {
    return data + kLineWords - reinterpret_cast<std::uintptr_t>(data) / sizeof(Word) % kLineWords;
  }

  Words words_;
  Residues cells_;
};

}  // namespace xtr::modp
