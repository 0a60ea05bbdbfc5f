#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <thread>

#include "core/ledger.hpp"
#include "facade/xtr.hpp"
#include "io/terminal.hpp"

namespace xtr::app::bench {
namespace {

constexpr double kNanoseconds = 1e9;

// Of the search for best times. Quiet moments are often as short as a millisecond, and the first
// repetition after a pause finds the caches cold.
constexpr double kShortRepetition = 0.0005;
constexpr std::size_t kRepetitionsInTurn = 3;
constexpr std::chrono::milliseconds kPause(20);
constexpr std::size_t kLeastTurns = 2;

// std::clock is too coarse for a single item.
double cpu_nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * kNanoseconds + static_cast<double>(now.tv_nsec);
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Sample take_sample(const Workload& workload, double least_seconds) {
  const double cpu_start = cpu_nanoseconds();
  const auto start = std::chrono::steady_clock::now();
  std::size_t items = 0;
  double seconds = 0;
  do {
    workload.run();
    items += workload.items;
    seconds = seconds_since(start);
  } while (seconds < least_seconds);
  const double cpu_time = cpu_nanoseconds() - cpu_start;
  const auto divisor = static_cast<double>(items);
  return {items, seconds * kNanoseconds / divisor, cpu_time / divisor};
}

bool has_enough(const std::vector<Sample>& samples, const Timing& timing) {
  if (timing.repetitions) return samples.size() >= *timing.repetitions;
  double seconds = 0;
  for (const Sample& sample : samples) {
    seconds += sample.real_time * static_cast<double>(sample.items) / kNanoseconds;
  }
  return samples.size() >= 5 || seconds > 15 * timing.seconds;
}

void repeat(const Workload& workload, const Timing& timing, Result& result) {
  result.threads = workload.threads;
  while (!has_enough(result.samples, timing)) {
    result.samples.push_back(take_sample(workload, timing.seconds));
  }
  workload.check();
}

void take_turn(const Workload& workload, Result& result) {
  Sample& best =
      *std::min_element(result.samples.begin(), result.samples.end(),
                        [](const Sample& a, const Sample& b) { return a.cpu_time < b.cpu_time; });
  for (std::size_t i = 0; i < kRepetitionsInTurn; ++i) {
    const Sample sample = take_sample(workload, kShortRepetition);
    if (sample.cpu_time < best.cpu_time) best = sample;
  }
}

Tally tally_of(double multiplications, const Counts& counts, const Workload& workload) {
  const auto items = static_cast<double>(workload.items);
  return {multiplications / items, static_cast<double>(counts.squarings) / items,
          static_cast<double>(counts.inversions) / items};
}

Tally count_library_calls(const Workload& workload) {
  count(workload.run);  // So that the key is warm on the portable path too.
  Ledger ledger;
  const Cost cost = count([&] {
    workload.run();
    // A Cost has multiplications alone, so the rest is read on its way there.
    ledger = take_ledger();
    merge_ledger(ledger);
  });
  return tally_of(cost.total(), ledger.total(), workload);
}

template <class Action>
void checked(const Job& job, Action action) {
  try {
    action();
  } catch (const std::logic_error& error) {
    throw Failure(Status::refused, job.row.name + ": " + error.what());
  }
}

}  // namespace

Result Job::blank_result() const {
  const GroupSpec& spec = timed.group->spec();
  Result result = {.name = row.name, .field_bits = field_bits(spec), .q_bits = spec.q.bits()};
  if (row.shape == Shape::batch) result.batch_items = timed.batch_items;
  return result;
}

Result measure(const Job& job, const std::optional<Timing>& timing) {
  Result result = job.blank_result();
  checked(job, [&] {
    Workload workload = job.row.set_up(job.portable);
    if (job.row.shape == Shape::library) {
      result.tally = count_library_calls(workload);
      workload.check();
    } else {
      take_ledger();
      const Sample first = take_sample(workload, 0);
      const Counts counts = take_ledger().total();
      result.tally = tally_of(job.portable.group->multiplications(counts), counts, workload);
      workload.check();
      if (!timing) return;
      if (job.timed.group != job.portable.group) {
        workload = job.row.set_up(job.timed);
      } else if (first.real_time * static_cast<double>(first.items) >
                 timing->seconds * kNanoseconds) {
        // A long run of the same code need not be repeated just to be timed.
        result.samples.push_back(first);
      }
    }
    if (timing) repeat(workload, *timing, result);
  });
  return result;
}

void seek_best_times(const std::vector<Job>& jobs, std::vector<Result>& results, double seconds,
                     const std::function<std::vector<std::size_t>()>& wanted) {
  const auto start = std::chrono::steady_clock::now();
  std::map<std::size_t, Workload> workloads;
  Progress progress("waited", "seconds for the best times");
  for (std::size_t turn = 0; turn < kLeastTurns || seconds_since(start) < seconds; ++turn) {
    const std::vector<std::size_t> places = wanted();
    if (places.empty()) break;
    std::this_thread::sleep_for(kPause);
    for (const std::size_t i : places) {
      checked(jobs[i], [&] {
        if (!workloads.contains(i)) workloads.emplace(i, jobs[i].row.set_up(jobs[i].timed));
        take_turn(workloads.at(i), results[i]);
      });
    }
    progress.show(static_cast<std::size_t>(seconds_since(start)));
  }
  for (const auto& [i, workload] : workloads) checked(jobs[i], workload.check);
}

}  // namespace xtr::app::bench
