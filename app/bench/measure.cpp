#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "core/ledger.hpp"

namespace xtr::app::bench {
namespace {

constexpr double kNanoseconds = 1e9;

Sample take_sample(const Workload& workload, double least_seconds) {
  const std::clock_t cpu_start = std::clock();
  const auto start = std::chrono::steady_clock::now();
  std::size_t items = 0;
  double seconds = 0;
  do {
    workload.run();
    items += workload.items;
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  } while (seconds < least_seconds);
  const double cpu_seconds = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
  const double scale = kNanoseconds / static_cast<double>(items);
  return {items, seconds * scale, cpu_seconds * scale};
}

bool has_enough(const std::vector<Sample>& samples, const Timing& timing) {
  if (timing.repetitions) return samples.size() >= *timing.repetitions;
  double seconds = 0;
  for (const Sample& sample : samples) {
    seconds += sample.real_time * static_cast<double>(sample.items) / kNanoseconds;
  }
  return samples.size() >= 5 || seconds > 15 * timing.seconds;
}

}  // namespace

const Sample& Result::median() const {
  std::vector<const Sample*> sorted;
  sorted.reserve(samples.size());
  for (const Sample& sample : samples) sorted.push_back(&sample);
  std::sort(sorted.begin(), sorted.end(),
            [](const Sample* a, const Sample* b) { return a->real_time < b->real_time; });
  return *sorted.at((sorted.size() - 1) / 2);
}

Result measure(const Row& row, const Setting& portable, const Setting& timed,
               const std::optional<Timing>& timing) {
  Result result = {row.name};
  Workload workload = row.set_up(portable);
  take_ledger();
  const Sample first = take_sample(workload, 0);
  result.multiplications =
      portable.group->multiplications(take_ledger().total()) / static_cast<double>(workload.items);
  workload.check();
  if (!timing) return result;
  // A long run of the same code need not be repeated just to be timed.
  if (timed.group == portable.group &&
      first.real_time * static_cast<double>(first.items) > timing->seconds * kNanoseconds) {
    result.samples.push_back(first);
  }
  if (timed.group != portable.group) workload = row.set_up(timed);
  result.threads = workload.threads;
  while (!has_enough(result.samples, *timing)) {
    result.samples.push_back(take_sample(workload, timing->seconds));
  }
  workload.check();
  return result;
}

}  // namespace xtr::app::bench
