#pragma once

#include "io/descriptor.hpp"

namespace xtr::app {

// Who may use a file: what its replacement takes over.
struct Access {
  static Access of(const std::string& path, const struct stat& status);

  // Only root can give a file away, so its maker may stay its owner. Returns false if the rights
  // of the group or the ACL could not be kept; the group then has none.
  bool give_to(const Descriptor& file) const;

  uid_t owner;
  gid_t group;
  mode_t mode;
  std::string acl = {};  // As the kernel stores it.
};

}  // namespace xtr::app
