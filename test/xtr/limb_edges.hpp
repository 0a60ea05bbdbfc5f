// Groups for the tests of the batch methods.
#pragma once

#include "xtr/family.hpp"

namespace xtr::test {

constexpr Word kShortOrder = 8191;

// The primes nearest to 2^bits that are 2 mod 3 and have a subgroup of order kShortOrder.
struct LimbEdge {
  std::size_t bits;
  Word down;
  Word up;  // 0 past the largest size.

  BigNum below() const { return power_of_two(bits) - down; }
  std::vector<BigNum> primes() const {
    if (up == 0) return {below()};
    return {below(), power_of_two(bits) + up};
  }
};

// Where the portable arithmetic or the lanes take more limbs; past 668 bits, thirteen are tight.
constexpr LimbEdge kLimbEdges[] = {
    {170, 860147, 565087},     {204, 3424259, 3456181},   {222, 1302461, 704515},
    {256, 966959, 1006891},    {280, 663689, 663253},     {360, 1941869, 1588633},
    {396, 106637, 769981},     {512, 3317477, 24451},     {516, 664073, 2718991},
    {668, 13933013, 557047},   {672, 2343047, 4791133},   {686, 1835717, 3128029},
    {828, 270905, 466285},     {1034, 14621153, 6896785}, {1036, 6414155, 310837},
    {1452, 2580767, 14317447}, {1498, 1457915, 2727505},  {2048, 6856085, 0},
};

inline GroupSpec group_of(const BigNum& p, const BigNum& q) {
  GroupSpec spec;
  spec.family = &trace::kFamily;
  spec.m = 1;
  spec.p = p;
  spec.q = q;
  spec.g = trace::find_generator_var(spec, as_bytes("seed"), usable_cpu_paths());
  return spec;
}

inline Exponents only(Word exponent, const KeyGroup& group) {
  Exponents exponents(group.spec().q.bits());
  exponents.add_var(exponent);
  return exponents;
}

}  // namespace xtr::test
