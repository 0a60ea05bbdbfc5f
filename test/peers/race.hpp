// Measures us beside a peer. The two take turns, so that both meet the same machine.
#pragma once

#include <functional>
#include <string>

#include "support/registry.hpp"

namespace xtr::test {

struct Contender {
  std::string name;
  std::function<void()> run;
  double items = 1;  // How many operations one run does.
};

// Prints a line: both names, both median times for an item, how many times faster we are, and
// the target for that ratio, if there is one.
void race(const Contender& ours, const Contender& peer, double target = 0, int turns = 9);

// A race in which a contender goes wrong is void.
void expect(bool right);

}  // namespace xtr::test
