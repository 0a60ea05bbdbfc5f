#include "io/claims.hpp"

#include <map>
#include <mutex>

namespace xtr::app {
namespace {

std::mutex mutex;

auto& claims() {
  static std::map<std::pair<dev_t, ino_t>, Use> files;
  return files;
}

}  // namespace

void claim(const struct stat& file, Use use) {
  const std::lock_guard lock(mutex);
  if (S_ISREG(file.st_mode)) claims().try_emplace({file.st_dev, file.st_ino}, use);
}

void release(const struct stat& file) {
  if (use_of(file) == Use::input) return;
  const std::lock_guard lock(mutex);
  claims().erase({file.st_dev, file.st_ino});
}

std::optional<Use> use_of(const struct stat& file) {
  const std::lock_guard lock(mutex);
  const auto found = claims().find({file.st_dev, file.st_ino});
  return found == claims().end() ? std::nullopt : std::optional(found->second);
}

Failure also_written(const std::string& name) {
  return refusal(name, "this run also writes to the file", "write to another file");
}

}  // namespace xtr::app
