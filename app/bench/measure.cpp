#include "bench/measure.hpp"

#include <chrono>
#include <ctime>

#include "core/ledger.hpp"
#include "facade/xtr.hpp"

namespace xtr::app::bench {
namespace {

constexpr double kNanoseconds = 1e9;

// std::clock is too coarse for a single item.
double cpu_nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * kNanoseconds + static_cast<double>(now.tv_nsec);
}

Sample take_sample(const Workload& workload, double least_seconds) {
  const double cpu_start = cpu_nanoseconds();
  const auto start = std::chrono::steady_clock::now();
  std::size_t items = 0;
  double seconds = 0;
  do {
    workload.run();
    items += workload.items;
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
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

void measure_again(const Job& job, const Timing& timing, Result& result) {
  Result again = job.blank_result();
  checked(job, [&] { repeat(job.row.set_up(job.timed), timing, again); });
  if (again.summary().cpu_time < result.summary().cpu_time) result.samples = again.samples;
}

}  // namespace xtr::app::bench
