#include "batch/windows.hpp"

namespace xtr::batch {

TableShape::TableShape(std::size_t bits, std::size_t width, std::size_t row_size)
    : width_(width), rows_(ceil_div(bits, width)), row_size_(row_size) {}

Windows::Windows(std::size_t bits, std::size_t width)
    : TableShape(bits, width, std::size_t{1} << width) {}

Word Windows::digit(WordView exponent, std::size_t row) const {
  return bits_at(exponent, row * width(), width());
}

// One bit more, so that the top digit is not negative.
SignedWindows::SignedWindows(std::size_t bits, std::size_t width)
    : TableShape(bits + 1, width, std::size_t{1} << (width - 1)) {}

// A window whose top bit is set borrows 2^width from the next, which sees that bit and repays.
SignedDigit SignedWindows::digit(WordView exponent, std::size_t row) const {
  const Word window = bits_at(exponent, row * width(), width());
  const Word value = window + (row == 0 ? 0 : bits_at(exponent, row * width() - 1));
  const Mask negative = Mask::from_bit(window >> (width() - 1));
  return {negative.select((Word{1} << width()) - value, value), negative};
}

}  // namespace xtr::batch
