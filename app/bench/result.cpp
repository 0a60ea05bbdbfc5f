#include "bench/result.hpp"

#include <algorithm>

namespace xtr::app::bench {

Sample Result::summary() const {
  std::vector<Sample> sorted = samples;
  std::sort(sorted.begin(), sorted.end(),
            [](const Sample& a, const Sample& b) { return a.real_time < b.real_time; });
  Sample median = sorted.at((sorted.size() - 1) / 2);
  for (const Sample& sample : samples) median.cpu_time = std::min(median.cpu_time, sample.cpu_time);
  return median;
}

}  // namespace xtr::app::bench
