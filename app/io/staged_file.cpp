#include "io/staged_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "core/hex.hpp"
#include "core/random.hpp"
#include "io/signals.hpp"

namespace xtr::app {
namespace {

constexpr std::string_view kPrefix = ".xtr-";
constexpr std::size_t kRandomBytes = 8;

std::string fresh_name(const std::string& folder) {
  return folder + std::string(kPrefix) + to_hex(random_bytes(kRandomBytes));
}

}  // namespace

bool has_staging_name(const std::string& path) {
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  return name.starts_with(kPrefix) && name.size() == kPrefix.size() + 2 * kRandomBytes &&
         from_hex(name.substr(kPrefix.size()));
}

bool is_staged_by_this_run(const std::string& path) {
  namespace fs = std::filesystem;
  const SignalsDeferred deferred;
  std::error_code gone;
  const auto is_it = [&](const std::string& other) { return fs::equivalent(path, other, gone); };
  return std::ranges::any_of(deferred.unfinished().temporary_files, is_it) ||
         !fs::exists(fs::symlink_status(path, gone));
}

StagedFile::StagedFile(std::string target, std::string name, mode_t mode, bool durable)
    : target_(std::move(target)),
      folder_(target_.find('/') == std::string::npos ? "./"
                                                     : target_.substr(0, target_.rfind('/') + 1)),
      name_(std::move(name)),
      mode_(mode),
      durable_(durable),
      file_(open(folder_.c_str(), O_TMPFILE | O_RDWR, mode)) {
  if (!file_) open_under_temporary_name();
}

void StagedFile::require(bool done) const {
  if (!done) throw system_failure(name_, "write");
}

void StagedFile::open_under_temporary_name() {
  const std::string path = fresh_name(folder_);
  const SignalsDeferred deferred;
  file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode_));
  require(file_.get() >= 0);
  deferred.unfinished().temporary_files.push_back(temporary_ = path);
}

bool StagedFile::link_to(const std::string& path) const {
  const std::string self = "/proc/self/fd/" + std::to_string(file_.get());
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void StagedFile::take_temporary_name() {
  if (!temporary_.empty()) return;
  {
    const std::string path = fresh_name(folder_);
    const SignalsDeferred deferred;
    if (link_to(path)) {
      deferred.unfinished().temporary_files.push_back(temporary_ = path);
      return;
    }
  }
  // With no /proc or no hard links, only a copy can have a name.
  const Descriptor unnamed = std::move(file_);
  open_under_temporary_name();
  for (off_t done = 0, size = unnamed.status().st_size; done < size;) {
    require(sendfile(file_.get(), unnamed.get(), &done, size - done) > 0);
  }
  if (access_) access_->give_to(file_);
  flush();
}

void StagedFile::drop_temporary_name() {
  if (temporary_.empty()) return;
  const SignalsDeferred deferred;
  unlink(temporary_.c_str());
  std::erase(deferred.unfinished().temporary_files, std::exchange(temporary_, {}));
}

bool StagedFile::grant(Access access) { return access_.emplace(std::move(access)).give_to(file_); }

// A network file system may keep its errors until a descriptor is closed.
void StagedFile::flush() {
  if (durable_) require(fsync(file_.get()) == 0 || errno == EINVAL);
  if (!durable_ && !temporary_.empty()) require(Descriptor(dup(file_.get())).close());
}

// Anyone may hold such a lock for ever, as `flock . COMMAND` does, so the wait has an end. One
// descriptor is left for looking at the target.
Descriptor StagedFile::lock_folder() const {
  if (!durable_ || spare_descriptors(2) < 2) return Descriptor();
  Descriptor folder(open(folder_.c_str(), O_RDONLY));
  for (int waits = 0; waits < 1000; ++waits) {
    if (flock(folder.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    usleep(1000);
  }
  return folder;
}

// Each way is atomic, and each is lacking on some file system.
bool StagedFile::place_if_free() {
  if (temporary_.empty()) {
    if (link_to(target_)) return true;
    if (errno == EEXIST) return false;
    take_temporary_name();
  }
  const SignalsDeferred deferred;
  const char* const from = temporary_.c_str();
  const char* const to = target_.c_str();
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) != 0 && link(from, to) != 0) {
    // An empty file holds the name.
    const bool held = Descriptor(open(to, O_WRONLY | O_CREAT | O_EXCL, 0600)).get() >= 0;
    if (!held && errno == EEXIST) return false;
    require(held);
    if (std::rename(from, to) != 0) {
      const Failure failure = system_failure(name_, "write");
      unlink(to);
      throw Failure(failure);
    }
  }
  drop_temporary_name();
  return true;
}

void StagedFile::place_over() {
  take_temporary_name();
  require(std::rename(temporary_.c_str(), target_.c_str()) == 0);
  drop_temporary_name();
}

// A folder that may be written but not read is synced with all of its file system.
void StagedFile::finish() {
  if (durable_) {
    const Descriptor folder(open(folder_.c_str(), O_RDONLY));
    require((folder ? fsync(folder.get()) : syncfs(file_.get())) == 0 || errno == EINVAL);
  }
  require(file_.close());
}

}  // namespace xtr::app
