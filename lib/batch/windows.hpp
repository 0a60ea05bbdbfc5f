// Exponents below 2^bits as digits in base 2^width, in constant time, and the shape of the
// fixed-base table that goes with them: row i holds powers of g^(2^(width i)).
#pragma once

#include "arith/lanes/lanes.hpp"
#include "arith/mask.hpp"

namespace xtr::batch {

enum class Signs {
  none,  // Digits are in [0, 2^width). Entry d of a row is its d-th power, the identity included.
  // Booth's digits, in [-2^(width-1), 2^(width-1)], for groups where inverses are free. Entry d - 1
  // is the d-th power, so the index of the digit 0 is past the end.
  booth,
  // For groups where the sixth roots of unity act for free. An exponent is a + bw with w^3 = 1, a
  // digit is a residue mod 2^width in Z[w], and a row has one from each orbit. The family finds
  // them. Entry 0 is the first power, and the index of the digit 0 is past the end.
  units,
};

struct Digit {
  Word index;     // In its row.
  Word negative;  // 0 or 1.
  Word turn = 0;  // With Signs::units, the power of w that goes with the entry: 0, 1 or 2.
};

// One for each lane.
struct Digits {
  Word index[kLanes];
  Word negative[kLanes];
  Word turn[kLanes] = {};
};

class Windows {
 public:
  Windows(std::size_t bits, std::size_t width, Signs signs = Signs::none)
      : width_(width), sign_bits_(signs == Signs::none ? 0 : 1) {
    if (signs == Signs::units) {
      rows_ = ceil_div(bits, 2 * width) + 1;  // The last takes the carry.
      row_size_ = ((std::size_t{1} << 2 * width) + 2) / 6;
    } else {
      rows_ = ceil_div(bits + sign_bits_, width);  // So that the top digit is not negative.
      row_size_ = std::size_t{1} << (width - sign_bits_);
    }
  }
  static std::size_t least_width(Signs signs) { return signs == Signs::units ? 2 : 1; }

  std::size_t width() const { return width_; }
  std::size_t rows() const { return rows_; }
  std::size_t row_size() const { return row_size_; }
  std::size_t table_size() const { return rows_ * row_size(); }
  Word index_of(Word magnitude) const { return magnitude - sign_bits_; }

  // Not for Signs::units.
  // A signed window whose top bit is set borrows 2^width from the next, which sees it and repays.
  Digit digit(WordView exponent, std::size_t row) const {
    const Word window = bits_at(exponent, row * width_, width_);
    if (sign_bits_ == 0) return {window, 0};
    const Word value = window + (row == 0 ? 0 : bits_at(exponent, row * width_ - 1));
    const Word negative = window >> (width_ - 1);
    return {index_of(Mask::from_bit(negative).select((Word{1} << width_) - value, value)),
            negative};
  }

 private:
  std::size_t width_;
  std::size_t sign_bits_;
  std::size_t rows_;
  std::size_t row_size_;
};

}  // namespace xtr::batch
