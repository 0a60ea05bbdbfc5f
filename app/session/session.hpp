// One run of a command: what the shared options make of each job that commands have in common.
#pragma once

#include "session/keys.hpp"
#include "session/outputs.hpp"
#include "session/request.hpp"
#include "session/weak_groups.hpp"

namespace xtr::app {

struct Session {
  const Arguments& arguments;
  Stats stats{arguments};
  // Only the portable path counts.
  groups::Registry registry{stats.wanted() ? CpuPaths{} : usable_cpu_paths()};
  Passphrases passphrases{arguments};
  Keys keys{arguments, registry, passphrases};
  Outputs outputs{arguments, stats};
};

}  // namespace xtr::app
