#include "io/tree_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "core/parallel.hpp"
#include "core/running_hash.hpp"
#include "io/claims.hpp"
#include "io/terminal.hpp"

namespace xtr::app {
namespace {

using Kind = format::Entry::Kind;

// The items that are shared out at once. Threads take them singly, since sizes differ too much for
// blocks: a release may be four files of a gigabyte.
constexpr std::size_t kWindowSize = 4096;
constexpr std::size_t kBufferSize = std::size_t{64} << 10;

struct Shared {
  void show_progress() {
    if (const std::unique_lock lock(speaking, std::try_to_lock); lock) {
      progress.show(files, 0, bytes);
    }
  }

  const Tree& tree;
  std::atomic<bool> has_failed = false;
  std::atomic<std::size_t> files = 0;
  std::atomic<std::size_t> bytes = 0;
  std::mutex speaking = {};
  Progress progress{"read", "files"};
};

// One thread's.
class ContentReader {
 public:
  explicit ContentReader(Shared& shared) : shared_(shared), opener_(shared.tree) {}

  void read(Found& found) {
    format::Entry& entry = found.entry;
    const std::size_t slash = entry.path.rfind('/');
    const char* const name = &entry.path[slash + 1];
    try {
      const int folder =
          opener_.folder({entry.path.data(), slash == std::string::npos ? 0 : slash});
      entry.kind == Kind::link ? read_link(folder, name, entry) : read_file(folder, name, entry);
    } catch (const Failure& failure) {
      if (failure.status() == Status::usage) throw;
      found.failure = failure;
    }
    if (++shared_.files % 16 == 0) shared_.show_progress();
  }

 private:
  void require(bool done, const format::Entry& entry, std::string_view action) const {
    if (!done) throw system_failure(shared_.tree.name_of(entry.path), action);
  }

  void read_link(int folder, const char* name, format::Entry& entry) {
    entry.content.resize(format::kMaxPathSize + 1);
    const ssize_t size = readlinkat(folder, name, entry.content.data(), entry.content.size());
    require(size >= 0, entry, "read");
    entry.content = entry.content.substr(0, size);
    entry.content.shrink_to_fit();
  }

  // It may have become something else since it was listed.
  void read_file(int folder, const char* name, format::Entry& entry) {
    const Descriptor file(openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY));
    require(file.get() >= 0, entry, "open");
    const struct stat status = file.status();
    entry.kind = (status.st_mode & S_IXUSR) != 0 ? Kind::executable : Kind::file;
    if (!S_ISREG(status.st_mode)) {
      entry.kind = Kind::special;
      return;
    }
    if (use_of(status) == Use::output) throw also_written(shared_.tree.name_of(entry.path));
    RunningHash hash;
    while (const ssize_t size = read_some(file.get(), buffer_)) {
      require(size > 0, entry, "read");
      if (shared_.has_failed) return;
      hash.write(ByteView(buffer_).first(size));
      shared_.bytes += size;
      if (size == kBufferSize) shared_.show_progress();
    }
    entry.content = as_text(hash.digest());
  }

  Shared& shared_;
  Tree::Opener opener_;
  Bytes buffer_ = Bytes(kBufferSize);
};

}  // namespace

// While one window is read, a thread first delivers the one before and gathers the one after.
void read_tree(const Tree& tree, std::size_t threads,
               const std::function<std::optional<TreeItem>()>& next,
               const std::function<void(std::span<const TreeItem>)>& deliver) {
  // A thread has a folder and a file open, and so has the walk.
  threads = std::max<std::size_t>(spare_descriptors(2 * threads + 2) / 2, 2) - 1;
  Shared shared{tree};
  std::vector<TreeItem> window;
  std::vector<TreeItem> other;
  const auto turn_over = [&] {
    {
      const std::lock_guard lock(shared.speaking);
      deliver(other);
    }
    other.clear();
    while (other.size() < kWindowSize) {
      std::optional<TreeItem> item = next();
      if (!item) break;
      other.push_back(std::move(*item));
    }
  };
  for (turn_over(); !other.empty();) {
    window.swap(other);
    std::atomic<std::size_t> taken = 0;
    const auto work = [&](bool turns_over) {
      if (turns_over) turn_over();
      ContentReader reader(shared);
      for (std::size_t i = taken++; i < window.size() && !shared.has_failed; i = taken++) {
        if (window[i].is_to_be_read) reader.read(*window[i].found);
      }
    };
    std::size_t started = 0;
    const std::size_t wanted = std::min(threads, window.size());
    run_in_order(wanted, [&]() -> Task {
      if (started == wanted) return {};
      return [&, is_first = started++ == 0]() -> Delivery {
        try {
          work(is_first);
        } catch (...) {
          shared.has_failed = true;
          throw;
        }
        return [] {};
      };
    });
  }
  deliver(window);
}

}  // namespace xtr::app
