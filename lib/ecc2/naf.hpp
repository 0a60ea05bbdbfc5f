#pragma once

#include <vector>

#include "arith/word.hpp"

namespace xtr::ecc2 {

// The non-adjacent form of k, least digit first, with one digit more than `bits`. Digits are 0, or
// odd and below 2^(width - 1) in size, and any `width` in a row hold at most one that is not 0.
std::vector<int> naf_var(WordView k, std::size_t bits, std::size_t width);

}  // namespace xtr::ecc2
