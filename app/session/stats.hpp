// The line of JSON that --stats prints.
#pragma once

#include "cli/options.hpp"
#include "core/ledger.hpp"
#include "groups/registry.hpp"
#include "io/descriptor.hpp"

namespace xtr::app {

class Stats {
 public:
  explicit Stats(const Arguments& arguments) : arguments_(arguments) {}

  bool wanted() const { return path_ || arguments_.has(option::kStats); }
  void set_items(std::size_t items) { items_ = items; }
  // For arithmetic that is not in a group of the registry.
  void add_unit(const Unit& unit) { units_.add(unit); }

  // Done before any output is begun, so that a log that cannot be written costs nothing.
  void open_file();
  void report(const groups::Registry& registry);

 private:
  const Arguments& arguments_;
  std::optional<std::string> path_ = arguments_.get(option::kStatsFile);
  Descriptor file_;
  std::size_t items_ = 1;
  Units units_;
};

}  // namespace xtr::app
