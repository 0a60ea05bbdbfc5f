#include "batch/scan.hpp"

namespace xtr::batch {
namespace {

template <class V>
struct Registers {
  using Vector = V;
  static Vector broadcast(Word word) { return Vector{} + word; }
  static Vector load(const Word* from) {
    Vector v;
    std::memcpy(&v, from, sizeof v);
    return v;
  }
  static void store(Word* to, Vector v) { std::memcpy(to, &v, sizeof v); }
};

using Pair [[gnu::vector_size(2 * sizeof(Word))]] = Word;

// Takes the words in pairs, and then any that is left.
template <class Pass>
void in_pairs(std::size_t words, Pass pass) {
  pass(Scan<Registers<Pair>>(), 0, words / 2);
  if (words % 2 != 0) pass(Scan<Registers<Word>>(), words - 1, 1);
}

}  // namespace

void select(WordSpan x, const Cells& cells, Word index) {
  in_pairs(cells.width(), [&](auto scan, std::size_t at, std::size_t vectors) {
    scan.select(x.data() + at, cells.data() + at, cells.width(), cells.size(), vectors, index);
  });
}

void replace(const Cells& cells, WordView x, Word index) {
  in_pairs(cells.width(), [&](auto scan, std::size_t at, std::size_t vectors) {
    scan.replace(cells.data() + at, x.data() + at, cells.width(), cells.size(), vectors, index);
  });
}

}  // namespace xtr::batch
