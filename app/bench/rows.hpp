// What the benchmark can measure in a group.
#pragma once

#include <functional>

#include "arith/cpu.hpp"
#include "core/group.hpp"

namespace xtr::app::bench {

// One row's work, set up and ready. Its inputs come from a fixed seed.
struct Workload {
  std::size_t items;  // In one run.
  std::function<void()> run;
  // Throws unless the last run's results are right. It is neither timed nor counted.
  std::function<void()> check;
  std::size_t threads = 1;
};

struct Setting {
  std::shared_ptr<const Group> group;
  CpuPaths paths;  // Those of the group.
  std::size_t threads;
};

struct Row {
  std::string name;
  std::function<Workload(const Setting&)> set_up;
};

// Rows that take a batch use this many items, and the others cycle through a few.
constexpr std::size_t kBatchItems = 4096;
constexpr std::size_t kSingleItems = 8;

// `label` is the group's name within the rows' names.
std::vector<Row> operation_rows(const Group& group, const std::string& label);
std::vector<Row> power_rows(const Group& group, const std::string& label);

// The same on every run.
Scalar fixed_scalar(const Group& group, std::string_view purpose, std::size_t index);

void expect(bool right);

}  // namespace xtr::app::bench
