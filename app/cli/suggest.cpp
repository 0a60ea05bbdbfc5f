#include "cli/suggest.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace xtr::app {
namespace {

// Levenshtein's, a row at a time, and blind to the case of what was typed.
std::size_t edit_distance(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const bool same = std::tolower(static_cast<unsigned char>(character)) == name[j - 1];
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
  std::string_view nearest;
  std::size_t least = std::min<std::size_t>(typed.size() / 2, 3) + 1;
  for (const std::string_view name : names) {
    const std::size_t distance = edit_distance(typed, name);
    if (distance < least) std::tie(nearest, least) = std::pair(name, distance);
  }
  return nearest.empty() ? "" : "did you mean " + std::string(nearest) + "? ";
}

}  // namespace xtr::app
