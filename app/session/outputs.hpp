#pragma once

#include "io/output.hpp"
#include "session/stats.hpp"

namespace xtr::app {

// Outputs under -o and --force. Open every input first.
struct Outputs {
  std::string chosen() const { return arguments.get(option::kOutput).value_or("-"); }

  Output open(Content content = Content::text) const { return open(chosen(), content); }
  Output open(const std::string& path, Content content,
              const Objection& unless_forced = keep_keys_and_read_only) const {
    if (path.empty()) throw arguments.misuse("the name of the output is empty");
    stats.open_file();
    const bool forced = arguments.has(option::kForce);
    return {path, content, {forced ? nullptr : unless_forced, forced}};
  }

  const Arguments& arguments;
  Stats& stats;
};

}  // namespace xtr::app
