// The line of JSON that --stats prints.
#pragma once

#include "groups/cost.hpp"
#include "groups/registry.hpp"
#include "io/descriptor.hpp"

namespace xtr::app {

class Stats {
 public:
  Stats(std::string_view operation, bool to_stderr, std::optional<std::string> path)
      : operation_(operation), to_stderr_(to_stderr), path_(std::move(path)) {}

  bool wanted() const { return to_stderr_ || path_; }
  void set_items(std::size_t items) { items_ = items; }
  // For arithmetic that is not in a group of the registry.
  void add_ring(const std::shared_ptr<const Exponentiation>& ring) {
    units_.add(Family::modp, ring);
  }

  // Done before any output is begun, so that a log that cannot be written costs nothing.
  void open_file();
  void report(const groups::Registry& registry);

 private:
  std::string_view operation_;
  bool to_stderr_;
  std::optional<std::string> path_;
  Descriptor file_;
  std::size_t items_ = 1;
  groups::CostUnits units_;
};

}  // namespace xtr::app
