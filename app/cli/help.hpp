#pragma once

#include "cli/command.hpp"
#include "core/method.hpp"

namespace xtr::app {

struct MethodHelp {
  const Method* method;
  std::string families;  // Those that have it.
};

// The methods that an option's value may name, if any.
std::vector<MethodHelp> methods_of(const Option& option);

std::string overview(std::span<const Command> commands);
std::string help(const Command& command);
std::string version_text();

}  // namespace xtr::app
