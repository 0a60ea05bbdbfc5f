// What the timing test runs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arith/mask.hpp"
#include "support/random.hpp"

namespace xtr::test {

using Run = std::function<void()>;
// Makes a run, off the clock: on the fixed secret if the mask is set, and else on a random one.
using Draw = std::function<Run(Random& random, Mask is_fixed)>;

struct Subject {
  std::string name;  // GROUP/PATH/METHOD, or GROUP/PATH/sign.
  std::function<Draw()> prepare;
};

// Each constant-time method, and signing, in every family and on every CPU path at hand.
std::vector<Subject> subjects();

// A real ladder, and then a product mod q for each of the secret's low 32 bits that is set.
Subject planted_leak();

}  // namespace xtr::test
