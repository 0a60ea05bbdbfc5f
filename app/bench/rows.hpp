// What the benchmark can measure in a group.
#pragma once

#include <functional>

#include "arith/cpu.hpp"
#include "core/group.hpp"
#include "scheme/keys.hpp"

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
  std::size_t batch_items;
};

// A library row calls xtr.hpp, which chooses its own paths.
enum class Shape { single, batch, library };

struct Row {
  std::string name;
  std::function<Workload(const Setting&)> set_up;
  Shape shape = Shape::single;
};

// Rows that take a batch use this many items by default, and the others cycle through a few.
constexpr std::size_t kBatchItems = 4096;
constexpr std::size_t kSingleItems = 8;

// As it stands in the names of rows: a custom group is told from others by its id.
std::string name_in_rows(const GroupSpec& spec);

struct NameParts {
  std::string operation;
  std::string group;
  std::string method;
};
// Of OPERATION/GROUP/METHOD. Those that it lacks are empty.
NameParts parts_of(const std::string& name);

// `label` is the group's name_in_rows.
std::vector<Row> operation_rows(const Group& group, const std::string& label);
std::vector<Row> library_rows(const Group& group, const std::string& label);
std::vector<Row> power_rows(const Group& group, const std::string& label);

// The same on every run.
constexpr std::string_view kMessage = "A short message, of the kind that a script would sign.";
Scalar fixed_scalar(const Group& group, std::string_view purpose, std::size_t index);
scheme::SecretKey fixed_key(const Setting& setting, std::string_view owner);

void expect(bool right);

}  // namespace xtr::app::bench
