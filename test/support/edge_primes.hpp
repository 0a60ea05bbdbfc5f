// For tests of the GF(p) arithmetic, portable and on lanes.
#pragma once

#include <array>
#include <vector>

#include "arith/lanes/modulus.hpp"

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
      {170, {143, 605}, {49, 55}},        {194, {1631, 317}, {517, 67}},
      {200, {383, 1889}, {697, 235}},     {204, {167, 857}, {157, 7}},
      {222, {263, 437}, {49, 127}},       {256, {587, 617}, {301, 487}},
      {280, {47, 725}, {1273, 547}},      {281, {615, 633}, {2001, 567}},
      {360, {719, 2117}, {313, 955}},     {396, {695, 605}, {253, 451}},
      {397, {1071, 81}, {885, 387}},      {512, {875, 569}, {145, 727}},
      {513, {879, 5481}, {261, 159}},     {516, {1883, 689}, {121, 967}},
      {668, {719, 209}, {385, 8287}},     {672, {635, 605}, {2437, 583}},
      {686, {2423, 1973}, {1369, 5467}},  {687, {3471, 1725}, {285, 519}},
      {828, {899, 3293}, {10993, 1267}},  {831, {4275, 1869}, {129, 303}},
      {1034, {3611, 2585}, {1357, 79}},   {1036, {1127, 2873}, {3781, 4015}},
      {1111, {1347, 1281}, {6309, 1719}}, {1335, {5487, 3897}, {2373, 7599}},
      {1452, {9203, 1217}, {277, 691}},   {1498, {4211, 5057}, {1597, 4459}},
      {1671, {2211, 1221}, {693, 423}},   {2048, {2543, 9509}, {7405, 3211}},
  };
  std::vector<BigNum> primes = {5, 11};
  for (const auto& [bits, below, above] : kBoundaries) {
    for (const Word distance : below) primes.push_back(power_of_two(bits) - distance);
    for (const Word distance : above) primes.push_back(power_of_two(bits) + distance);
  }
  return primes;
}

// An integer below the bound whose signed limbs are all W/2 - 1, but for the highest.
inline BigNum fullest_narrow_below(const BigNum& bound, const LaneLayout& layout) {
  const BigNum w = power_of_two(layout.limb_bits);
  const BigNum top = power_of_two((bound.bits() - 2) / layout.limb_bits * layout.limb_bits);
  return (bound / top - 1) * top + (top - 1) / (w - 1) * (w / 2 - 1);
}

// A limb in two's complement.
inline BigNum signed_number(Word limb) {
  return static_cast<std::int64_t>(limb) < 0 ? -BigNum(0 - limb) : BigNum(limb);
}

}  // namespace xtr::test
