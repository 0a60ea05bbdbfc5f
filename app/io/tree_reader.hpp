// Reads the files and links of a tree on many threads.
#pragma once

#include "io/tree.hpp"

namespace xtr::app {

// One path, as the tree has it, as a manifest does, or both.
struct TreeItem {
  std::optional<Found> found;
  std::optional<format::Entry> listed = {};
  bool is_to_be_read = false;
};

// Takes items from `next` until there is none, fills in the content or the failure of each that is
// to be read, and delivers them in order. Those two are called on any thread, but one at a time.
void read_tree(const Tree& tree, std::size_t threads,
               const std::function<std::optional<TreeItem>()>& next,
               const std::function<void(std::span<const TreeItem>)>& deliver);

}  // namespace xtr::app
