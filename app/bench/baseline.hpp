// An earlier report, and how this run compares with it.
#pragma once

#include <map>

#include "bench/measure.hpp"

namespace xtr::app::bench {

struct Comparison {
  std::string text;
  std::size_t regressions = 0;
};

class Baseline {
 public:
  // From the json or the counts format. Fails with Status::invalid.
  explicit Baseline(ByteView text);

  bool has_row(const std::string& name) const { return rows_.contains(name); }
  bool has_times() const { return !rows_.empty() && !rows_.begin()->second.samples.empty(); }

  // A count that rose is a regression, and so is a time that rose by more than the percentage.
  Comparison compare(const std::vector<Result>& results, std::optional<double> max_slowdown) const;

 private:
  std::map<std::string, Result> rows_;
};

}  // namespace xtr::app::bench
