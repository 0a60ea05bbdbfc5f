#include "io/access.hpp"

#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>

namespace xtr::app {

constexpr const char* kAcl = "system.posix_acl_access";

Access Access::of(const std::string& path, const struct stat& status) {
  std::string acl(std::max<ssize_t>(getxattr(path.c_str(), kAcl, nullptr, 0), 0), '\0');
  if (!acl.empty() && getxattr(path.c_str(), kAcl, acl.data(), acl.size()) < 0) {
    throw system_failure(path, "read its ACL");
  }
  return {status.st_uid, status.st_gid, status.st_mode & 0777, acl};
}

bool Access::give_to(const Descriptor& file) const {
  const bool group_matters = !acl.empty() || (mode >> 3 & 7) != (mode & 7);
  fremovexattr(file.get(), kAcl);  // The folder's default.
  const bool kept =
      (fchown(file.get(), -1, group) == 0 || !group_matters || file.status().st_gid == group) &&
      (acl.empty() || fsetxattr(file.get(), kAcl, acl.data(), acl.size(), 0) == 0);
  fchmod(file.get(), kept ? mode : mode & 0707);
  [[maybe_unused]] const int unless_root = fchown(file.get(), owner, -1);
  return kept;
}

}  // namespace xtr::app
