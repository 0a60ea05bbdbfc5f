#pragma once

#include <string>
#include <utility>
#include <vector>

namespace xtr::test {

// A named function that a file adds to its program by defining one at namespace scope.
class Case {
 public:
  Case(const char* name, void (*run)()) noexcept { all().emplace_back(name, run); }

  static std::vector<std::pair<std::string, void (*)()>>& all() {
    static std::vector<std::pair<std::string, void (*)()>> cases;
    return cases;
  }
};

}  // namespace xtr::test
