#include "io/tree.hpp"

#include <dirent.h>
#include <fcntl.h>

#include <cerrno>
#include <filesystem>

#include "io/input.hpp"
#include "io/staged_file.hpp"

namespace xtr::app {
namespace {

using Kind = format::Entry::Kind;

struct Closer {
  void operator()(DIR* listing) const { closedir(listing); }
};

Kind kind_of(int folder, const dirent& child) {
  struct stat status = {};
  status.st_mode = DTTOIF(child.d_type);
  // Some file systems do not say. Opening it will show what is wrong, if this fails too.
  if (child.d_type == DT_UNKNOWN &&
      fstatat(folder, child.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
    return Kind::file;
  }
  if (S_ISDIR(status.st_mode)) return Kind::folder;
  if (S_ISLNK(status.st_mode)) return Kind::link;
  return S_ISREG(status.st_mode) ? Kind::file : Kind::special;
}

}  // namespace

bool is_folder(const std::string& path) {
  std::error_code absent;
  return !is_standard_input(path) && std::filesystem::is_directory(path, absent);
}

Tree::Tree(const std::string& path)
    : prefix_(path.ends_with('/') ? path : path + '/'),
      top_(open(path.c_str(), O_PATH | O_DIRECTORY)) {
  if (!top_) throw system_failure(path, "open");
}

std::string Tree::name_of(std::string_view inner) const { return prefix_ + std::string(inner); }

// By name, not by inode: another hard link to the file is another entry.
std::string Tree::inner_path_of(const std::string& path) const {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const std::optional<int> number = descriptor_named(path);
  const fs::path file = number ? fs::canonical("/proc/self/fd/" + std::to_string(*number), unknown)
                               : fs::weakly_canonical(fs::absolute(path, unknown), unknown);
  const fs::path inner = file.lexically_relative(fs::canonical(prefix_, unknown));
  return inner.empty() || *inner.begin() == ".." ? "" : inner.native();
}

int Tree::Opener::folder(std::string_view path) {
  if (path != path_ && !format::lies_within(path, path_)) {
    path_.clear();
    folder_.close();
  }
  const auto reached = [&] { return path_.empty() ? tree_.top_.get() : folder_.get(); };
  while (path_.size() < path.size()) {
    const std::size_t start = path_.empty() ? 0 : path_.size() + 1;
    const std::string_view deeper = path.substr(0, path.find('/', start));
    const std::string name(deeper.substr(start));
    Descriptor child(openat(reached(), name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW));
    if (!child) throw system_failure(tree_.name_of(deeper), "open");
    folder_ = std::move(child);
    path_ = deeper;
  }
  return reached();
}

TreeWalk::TreeWalk(const Tree& tree, std::string left_out)
    : tree_(tree), left_out_(std::move(left_out)) {
  levels_.push_back(list(""));
}

TreeWalk::Level TreeWalk::list(const std::string& path) {
  const int folder = opener_.folder(path);
  Descriptor readable(openat(folder, ".", O_RDONLY | O_DIRECTORY));
  const std::unique_ptr<DIR, Closer> listing(readable ? fdopendir(readable.get()) : nullptr);
  if (!listing) throw system_failure(tree_.name_of(path), "list");
  readable.release();

  Level level = {path.empty() ? "" : path + '/', {}};
  const std::string_view left_out =
      left_out_.starts_with(level.prefix) ? &left_out_[level.prefix.size()] : "";
  const auto next_child = [&] {
    errno = 0;
    return readdir(listing.get());  // NOLINT(concurrency-mt-unsafe): the stream is not shared.
  };
  while (const dirent* const child = next_child()) {
    std::string name = child->d_name;
    if (name == "." || name == "..") continue;
    const Kind kind = kind_of(folder, *child);
    if (kind == Kind::file && name == left_out) continue;
    if (kind == Kind::file && has_staging_name(name) &&
        is_staged_by_this_run(tree_.name_of(level.prefix + name))) {
      continue;
    }
    level.children.push_back({std::move(name), kind});
  }
  if (errno != 0) throw system_failure(tree_.name_of(path), "list");
  std::ranges::sort(level.children, std::greater(), &Child::name);
  return level;
}

std::optional<Found> TreeWalk::next() {
  while (!levels_.empty() && levels_.back().children.empty()) levels_.pop_back();
  if (levels_.empty()) return std::nullopt;
  Level& level = levels_.back();
  Found found = {{level.prefix + level.children.back().name, level.children.back().kind}};
  level.children.pop_back();
  // No manifest has a longer path, so there is no need to go deeper.
  if (found.entry.kind != Kind::folder || found.entry.path.size() > format::kMaxPathSize) {
    return found;
  }
  try {
    levels_.push_back(list(found.entry.path));
    found.entry.has_children = !levels_.back().children.empty();
  } catch (const Failure& failure) {
    found.failure = failure;
  }
  return found;
}

}  // namespace xtr::app
