#include "ecc2/naf.hpp"

namespace xtr::ecc2 {

std::vector<int> naf_var(WordView k, std::size_t bits, std::size_t width) {
  std::vector<int> digits(bits + 1);
  Word carry = 0;
  for (std::size_t i = 0; i <= bits;) {
    const Word window = bits_at(k, i, width) + carry;
    if (window % 2 == 0) {
      ++i;
      continue;
    }
    carry = window >> (width - 1);
    digits[i] = static_cast<int>(window) - static_cast<int>(carry << width);
    i += width;
  }
  return digits;
}

}  // namespace xtr::ecc2
