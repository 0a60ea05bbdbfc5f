#pragma once

#include <functional>
#include <optional>
#include <string>

#include "arith/cpu.hpp"

namespace xtr {

// What Family::find_curve_var is asked for. The degree and the seed alone decide the result.
struct CurveSearch {
  std::size_t degree;
  std::optional<std::string> seed;  // With none, the least coefficient that serves is taken.
  CpuPaths paths;
  std::size_t threads = 1;
  // Is told how many candidates have been tried, by one thread at a time.
  std::function<void(std::size_t tried)> progress = {};
};

}  // namespace xtr
