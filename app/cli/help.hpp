#pragma once

#include "cli/command.hpp"

namespace xtr::app {

std::string overview(std::span<const Command> commands);
std::string help(const Command& command);
std::string version_text();

}  // namespace xtr::app
