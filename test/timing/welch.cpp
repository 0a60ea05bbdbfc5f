#include "timing/welch.hpp"

#include <algorithm>
#include <cmath>

namespace xtr::test {
namespace {

// With fewer of either kind, t is too far from normal for one threshold to serve.
constexpr double kFewest = 30;

// Welford's running sums.
struct Moments {
  double count = 0;
  double mean = 0;
  double squares = 0;

  void add(double x) {
    const double step = x - mean;
    mean += step / ++count;
    squares += step * (x - mean);
  }
  double variance_of_mean() const { return squares / (count - 1) / count; }
};

}  // namespace

Comparison compare(std::vector<Sample> samples) {
  // Equal times keep their random order, so that a cut among them favours neither kind.
  std::stable_sort(samples.begin(), samples.end(),
                   [](const Sample& a, const Sample& b) { return a.time < b.time; });
  Comparison result;
  Moments fixed;
  Moments random;
  std::size_t taken = 0;
  for (const std::size_t percent : {10, 25, 50, 75, 90, 100}) {
    for (; taken < samples.size() * percent / 100; ++taken) {
      (samples[taken].is_fixed ? fixed : random).add(samples[taken].time);
    }
    if (std::min(fixed.count, random.count) < kFewest) continue;
    const double error = std::sqrt(fixed.variance_of_mean() + random.variance_of_mean());
    const double difference = std::abs(fixed.mean - random.mean);
    if (difference > result.t * error) result.t = difference / error;
    if (percent == 90) result.error = error / random.mean;
  }
  return result;
}

}  // namespace xtr::test
