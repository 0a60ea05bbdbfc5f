// The regular files that this run uses, by device and inode, so that none is both read and written.
#pragma once

#include "io/descriptor.hpp"

namespace xtr::app {

enum class Use { input, output };

// A file keeps its first use.
void claim(const struct stat& file, Use use);
// Unless it is an input.
void release(const struct stat& file);
std::optional<Use> use_of(const struct stat& file);

// For an input that turns out to be an output.
Failure also_written(const std::string& name);

}  // namespace xtr::app
