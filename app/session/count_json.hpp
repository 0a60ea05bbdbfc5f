#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

namespace xtr::app {

// A whole count is written as an integer, for the shell's arithmetic.
inline nlohmann::ordered_json count_as_json(double count) {
  if (count != std::floor(count)) return count;
  return static_cast<std::uint64_t>(count);
}

}  // namespace xtr::app
