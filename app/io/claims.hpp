// The regular files that this run uses, by device and inode, so that none is both read and written.
#pragma once

#include <sys/stat.h>

#include <optional>

namespace xtr::app {

enum class Use { input, output, temporary };

// A file keeps its first use.
void claim(const struct stat& file, Use use);
// Unless it is an input.
void release(const struct stat& file);
std::optional<Use> use_of(const struct stat& file);

}  // namespace xtr::app
