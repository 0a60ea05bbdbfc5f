// The named groups. The tests validate them in full, so that no run of the program has to.
#pragma once

#include <optional>

#include "core/family.hpp"

namespace xtr::groups {

constexpr std::string_view kDefaultName = "xtr-672";

std::vector<std::string_view> names();
std::optional<GroupSpec> find_named(std::string_view name);

// The spec with its name, if its numbers are those of a named group, and else with none.
GroupSpec identify(GroupSpec spec);

}  // namespace xtr::groups
