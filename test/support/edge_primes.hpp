// For tests of the GF(p) arithmetic, portable and on lanes.
#pragma once

#include <array>
#include <vector>

#include "arith/bignum.hpp"

namespace xtr::test {

// Primes at both ends of every size, all 2 mod 3. On each side of each boundary there is one that
// is 1 mod 4 and one that is 3 mod 4, and their limbs are nearly all ones or all zeros.
inline std::vector<BigNum> edge_primes() {
  struct Boundary {
    std::size_t bits;
    std::array<Word, 2> below;  // The distances from 2^bits.
    std::array<Word, 2> above;
  };
  constexpr Boundary kBoundaries[] = {
      {170, {143, 605}, {49, 55}},        {200, {383, 1889}, {697, 235}},
      {204, {167, 857}, {157, 7}},        {222, {263, 437}, {49, 127}},
      {256, {587, 617}, {301, 487}},      {280, {47, 725}, {1273, 547}},
      {360, {719, 2117}, {313, 955}},     {396, {695, 605}, {253, 451}},
      {512, {875, 569}, {145, 727}},      {516, {1883, 689}, {121, 967}},
      {668, {719, 209}, {385, 8287}},     {672, {635, 605}, {2437, 583}},
      {686, {2423, 1973}, {1369, 5467}},  {828, {899, 3293}, {10993, 1267}},
      {1034, {3611, 2585}, {1357, 79}},   {1036, {1127, 2873}, {3781, 4015}},
      {1452, {9203, 1217}, {277, 691}},   {1498, {4211, 5057}, {1597, 4459}},
      {2048, {2543, 9509}, {7405, 3211}},
  };
  std::vector<BigNum> primes = {5, 11};
  for (const auto& [bits, below, above] : kBoundaries) {
    for (const Word distance : below) primes.push_back(power_of_two(bits) - distance);
    for (const Word distance : above) primes.push_back(power_of_two(bits) + distance);
  }
  return primes;
}

// A limb in two's complement.
inline BigNum signed_number(Word limb) {
  return static_cast<std::int64_t>(limb) < 0 ? -BigNum(0 - limb) : BigNum(limb);
}

}  // namespace xtr::test
