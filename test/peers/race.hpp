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

// Prints a line: both names, both median times for an item, and how many times faster we are.
void race(const Contender& ours, const Contender& peer, int turns = 9);

// A race in which a contender goes wrong is void.
void expect(bool right);

}  // namespace xtr::test
