#pragma once

#include <span>
#include <string>

namespace xtr::app {

// "did you mean NAME? ", to start a hint with, or nothing if no name is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

}  // namespace xtr::app
