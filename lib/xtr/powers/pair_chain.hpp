// Chains that end with both c_a and c_b, for little more than the cost of one of them.
#pragma once

#include <vector>

#include "arith/natural.hpp"
#include "xtr/powers/steps.hpp"

namespace xtr::trace {

// What a chain is to be short in.
enum class Measure {
  products,
  rounds,  // Of eight products at once.
};

double length_of(std::span<const Step> steps, Measure measure);

// The steps from u = v = 1 to (a, b) or (b, a), which are coprime and not both 1. The search keeps
// `width` candidates, and its time grows with that.
std::vector<Step> find_pair_chain_var(const Natural& a, const Natural& b, Measure measure,
                                      std::size_t width);

}  // namespace xtr::trace
