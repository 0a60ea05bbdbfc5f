#include "batch/windows.hpp"

namespace xtr::batch {

Windows::Windows(std::size_t bits, std::size_t width)
    : width_(width), rows_(ceil_div(bits, width)) {}

Word Windows::digit(WordView exponent, std::size_t row) const {
  return bits_at(exponent, row * width_, width_);
}

// One bit more, so that the top digit is not negative.
SignedWindows::SignedWindows(std::size_t bits, std::size_t width)
    : width_(width), rows_(ceil_div(bits + 1, width)) {}

// A window whose top bit is set borrows 2^width from the next, which sees that bit and repays.
SignedDigit SignedWindows::digit(WordView exponent, std::size_t row) const {
  const Word window = bits_at(exponent, row * width_, width_);
  const Word value = window + (row == 0 ? 0 : bits_at(exponent, row * width_ - 1));
  const Mask negative = Mask::from_bit(window >> (width_ - 1));
  return {negative.select((Word{1} << width_) - value, value), negative};
}

}  // namespace xtr::batch
