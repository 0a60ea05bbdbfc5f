// A folder as a manifest sees it. No link is followed, even one that takes a folder's place during
// the run, so nothing outside is ever opened.
#pragma once

#include "format/manifest.hpp"
#include "io/descriptor.hpp"

namespace xtr::app {

bool is_folder(const std::string& path);

class Tree {
 public:
  explicit Tree(const std::string& path);

  // How messages name what has this path within it.
  std::string name_of(std::string_view inner) const;
  // The path within it of a file that need not exist yet, or is open as /dev/fd/N. Else empty.
  std::string inner_path_of(const std::string& path) const;

  // Reaches folders one name at a time, and keeps the last open. Each thread needs its own.
  class Opener {
   public:
    explicit Opener(const Tree& tree) : tree_(tree) {}

    // For the *at calls. The top folder's path is empty.
    int folder(std::string_view path);

   private:
    const Tree& tree_;
    std::string path_;
    Descriptor folder_;
  };

 private:
  std::string prefix_;  // With its slash.
  Descriptor top_;
};

// Its content is yet to be read, and only that tells an executable from another file.
struct Found {
  format::Entry entry;
  std::optional<Failure> failure = {};  // Why it could not be listed or read.
};

// All that a tree holds, in a manifest's order, but for the file at `left_out`.
class TreeWalk {
 public:
  TreeWalk(const Tree& tree, std::string left_out);
  std::optional<Found> next();

 private:
  struct Child {
    std::string name;
    format::Entry::Kind kind;
  };
  struct Level {
    std::string prefix;           // With its slash, or empty.
    std::vector<Child> children;  // The next is last.
  };
  Level list(const std::string& path);

  const Tree& tree_;
  std::string left_out_;
  Tree::Opener opener_{tree_};
  std::vector<Level> levels_;
};

}  // namespace xtr::app
