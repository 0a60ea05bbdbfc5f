// Welch's t-test of whether two kinds of input take the same time.
#pragma once

#include <vector>

namespace xtr::test {

struct Sample {
  double time;
  bool is_fixed;
};

struct Comparison {
  double t = 0;      // The greatest magnitude among the crops.
  double error = 0;  // Of the difference of the means over the quicker 90%, as a part of a run.
};

// Interruptions give times a long tail, which drowns a small difference. So the test is made again
// on ever smaller shares of the quickest runs, with one cut for both kinds.
Comparison compare(std::vector<Sample> samples);

}  // namespace xtr::test
