// The Euclidean chains of Stam-Lenstra, for public exponents. A chain is planned from the
// exponents alone, and then followed in any field.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "arith/natural.hpp"
#include "xtr/powers/steps.hpp"

namespace xtr::trace {

enum class Rules {
  standard,  // Algorithm 3.1
  basic,     // Algorithm 3.1 without its optional steps
  extended,  // Appendix A
  parallel,  // The fewest steps of at most eight products, for a field that makes them at once
};

struct Pair {
  Natural d;
  Natural e;
};

class Chain {
 public:
  // Algorithm 3.1: the steps after which the first trace of the state is c_(ud+ve). Either
  // exponent may be 0.
  Chain(Natural d, Natural e, Rules rules);
  Chain(const Pair& pair, Rules rules) : Chain(pair.d, pair.e, rules) {}
  // Algorithm 5.1: the same for c_nu, from a state with u = v.
  Chain(const Natural& n, Rules rules);

  std::span<const Step> steps() const { return {steps_.data(), size_}; }
  Rules rules() const { return rules_; }

 private:
  struct Recorder;

  // Every step takes at least a factor 7.5/6.5 off the product de, so five of them take a bit.
  std::array<Step, 10 * (kMaxOrderBits + kWordBits)> steps_;
  std::size_t size_ = 0;
  Rules rules_;
};

// A line of a chain, as the paper would have it.
struct Explained {
  std::string_view rule;
  std::optional<Step> step;  // None if only d and e change.
  Pair left;
};
// The same steps as Chain's, and the lines between them.
std::vector<Explained> explain_var(Pair pair, Rules rules);
std::vector<Explained> explain_var(const Natural& n, Rules rules);

}  // namespace xtr::trace
