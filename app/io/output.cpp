#include "io/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <filesystem>

#include "core/hex.hpp"
#include "core/random.hpp"
#include "format/key_file.hpp"
#include "io/claims.hpp"
#include "io/input.hpp"
#include "io/signals.hpp"

namespace xtr::app {
namespace {

namespace fs = std::filesystem;

bool is_private(Content content) {
  return content == Content::plaintext || content == Content::shared_key ||
         content == Content::secret_key;
}

bool is_key(Content content) {
  return content == Content::public_key || content == Content::secret_key;
}

// Whether it can do no more to a terminal than print. A chunk may end within a character.
bool is_plain_text(std::string_view text) {
  const bool has_c1 = [&] {
    for (std::size_t i = 0; (i = text.find('\xc2', i)) < text.size() - 1; ++i) {
      if (static_cast<std::uint8_t>(text[i + 1]) < 0xa0) return true;
    }
    return false;
  }();
  return !has_c1 && std::none_of(text.begin(), text.end(), [](char character) {
    const auto byte = static_cast<std::uint8_t>(character);
    return (byte < 0x20 && byte != '\n' && byte != '\t' && byte != '\r') || byte == 0x7f ||
           byte > 0xf4;
  });
}

std::optional<struct stat> status_of(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) == 0) return status;
  if (errno != ENOENT) throw system_failure(path, "write");
  return std::nullopt;
}

// The name at the end of a chain of symlinks, which need not exist. stat has ruled out a loop.
std::string followed(fs::path path) {
  std::error_code not_a_link;
  for (int links = 0; links < 64; ++links) {
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

std::string folder_of(const std::string& path) { return fs::path(path).parent_path() / "."; }

Failure refusal(const std::string& name, const std::string& message, const std::string& hint) {
  return Failure(Status::usage, message, hint).in_file(name);
}

Failure already_exists(const std::string& name) {
  return refusal(name, "it already exists", "choose another name, or replace it with --force");
}

void refuse_used(const std::string& name, const struct stat& file) {
  if (!use_of(file)) return;
  throw refusal(name, "this run already uses the file, as an input, a key or a log",
                "write to another file");
}

// A name for one that is open already. Replacing the file behind it would undo the shell's >>.
std::optional<int> descriptor_named(std::string_view path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    int number = 0;
    if (path.starts_with(folder) &&
        std::from_chars(path.begin() + folder.size(), path.end(), number).ptr == path.end()) {
      return number;
    }
  }
  return std::nullopt;
}

// A file that cannot be read may be one.
bool may_be_key(const std::string& path) {
  try {
    return read_input(
        path,
        [](Reader& reader) { return format::resembles_key(reader.peek(format::kMaxJsonSize)); },
        Input::Role::batch_item);
  } catch (const Failure&) {
    return true;
  }
}

// Fails with EEXIST if the name is taken. Some file systems have only one of the two calls.
int rename_exclusively(const std::string& from, const std::string& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL && errno != ENOSYS) return -1;
  return link(from.c_str(), to.c_str()) == 0 ? unlink(from.c_str()) : -1;
}

}  // namespace

Output::Output(const std::string& path, Content content, Replace replace)
    : name_(path == "-" ? "standard output" : path), content_(content) {
  if (const std::optional<int> number = descriptor_named(path)) {
    open_directly(Descriptor(dup(*number)));
    return;
  }
  const std::optional<struct stat> existing = status_of(path);
  if (existing && !S_ISREG(existing->st_mode)) {
    open_directly(Descriptor(open(path.c_str(), O_WRONLY | O_NOCTTY)));
    return;
  }
  if (existing && replace != Replace::even_input) refuse_used(name_, *existing);
  if (existing && replace == Replace::nothing) throw already_exists(name_);
  if (existing && replace == Replace::all_but_keys && may_be_key(path)) {
    throw refusal(name_, "it seems to hold a key",
                  "choose another name, or replace it with --force");
  }
  may_replace_ = replace != Replace::nothing;
  open_temporary(path, existing);
  if (existing) claim(claimed_.emplace_back(*existing), Use::output);
}

void Output::open_directly(Descriptor file) {
  if (!file) throw system_failure(name_, "write");
  const struct stat status = file.status();
  refuse_used(name_, status);
  is_terminal_ = S_ISCHR(status.st_mode) && isatty(file.get()) == 1;
  if (is_terminal_ && content_ == Content::binary) {
    throw refusal(name_, "binary output would go to a terminal",
                  "use -o FILE or a pipe; encrypt also has --armor");
  }
  if (content_ == Content::secret_key && S_ISREG(status.st_mode) &&
      (status.st_mode & (S_IRGRP | S_IROTH)) != 0) {
    warn("the secret key is going to a file that others can read; -o makes a private one");
  }
  file_ = std::move(file);
  claim(claimed_.emplace_back(status), Use::output);
}

void Output::open_temporary(const std::string& path, const std::optional<struct stat>& existing) {
  target_ = followed(path);
  const std::string temporary = folder_of(target_) + "xtr-" + to_hex(random_bytes(8));
  const SignalsDeferred deferred;
  file_ = Descriptor(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL,
                          is_private(content_) || existing ? 0600 : 0666));
  if (!file_) throw system_failure(name_, "write");
  deferred.unfinished().temporary_files.push_back(temporary_ = temporary);
  claim(claimed_.emplace_back(file_.status()), Use::temporary);
  if (!existing) return;
  // A file that is replaced keeps its owner if it can, and its mode unless that shows a secret.
  const bool same_owner = fchown(file_.get(), existing->st_uid, existing->st_gid) == 0;
  if (!is_private(content_)) fchmod(file_.get(), existing->st_mode & (same_owner ? 0777 : 0707));
}

Output::~Output() {
  for (const struct stat& file : claimed_) release(file);
  if (temporary_.empty()) return;
  const SignalsDeferred deferred;
  unlink(temporary_.c_str());
  forget_temporary();
}

void Output::forget_temporary() {
  const SignalsDeferred deferred;
  std::erase(deferred.unfinished().temporary_files, std::exchange(temporary_, {}));
}

void Output::write(ByteView bytes) {
  if (is_terminal_) {
    clear_progress();
    if ((content_ == Content::message || content_ == Content::plaintext) &&
        !is_plain_text(as_text(bytes))) {
      throw refusal(name_, "binary output would go to a terminal", "use -o FILE or a pipe");
    }
  }
  if (file_.write_all(bytes)) return;
  if (errno == EPIPE) throw ClosedPipe();
  throw system_failure(name_, "write");
}

void Output::finish_writing() {
  const bool sync = is_key(content_) && S_ISREG(file_.status().st_mode);
  if ((sync && fsync(file_.get()) != 0) || !file_.close()) throw system_failure(name_, "write");
}

void Output::put_in_place() {
  if (is_direct()) return;
  const SignalsDeferred deferred;
  if (may_replace_ ? std::rename(temporary_.c_str(), target_.c_str()) != 0
                   : rename_exclusively(temporary_, target_) != 0) {
    throw errno == EEXIST ? already_exists(name_) : system_failure(name_, "write");
  }
  forget_temporary();
}

// Not every file system can, and the key is in place by now, so a failure is passed over.
void Output::sync_folder() const {
  if (is_direct() || !is_key(content_)) return;
  const Descriptor folder(open(folder_of(target_).c_str(), O_RDONLY));
  if (folder) fsync(folder.get());
}

void Output::commit() {
  finish_writing();
  put_in_place();
  sync_folder();
}

void Output::commit_with(Output& companion) {
  if (target_ == companion.target_) throw refusal(name_, "both outputs are one file", "");
  finish_writing();
  companion.finish_writing();
  {
    // Two runs that may replace files must not each win one of the names.
    const Descriptor folder(open(folder_of(target_).c_str(), O_RDONLY));
    if (folder && may_replace_) flock(folder.get(), LOCK_EX);
    const SignalsDeferred deferred;
    put_in_place();
    try {
      companion.put_in_place();
    } catch (const Failure&) {
      if (!may_replace_) unlink(target_.c_str());
      throw;
    }
  }
  sync_folder();
}

void write_output(const std::string& path, Content content, Replace replace, ByteView bytes) {
  Output output(path, content, replace);
  output.write(bytes);
  output.commit();
}

Descriptor open_log(const std::string& path) {
  const std::optional<int> number = descriptor_named(path);
  if (const auto existing = status_of(path); !number && existing && S_ISREG(existing->st_mode)) {
    refuse_used(path, *existing);
    if (may_be_key(path)) throw refusal(path, "it seems to hold a key", "choose another name");
  }
  Descriptor log(number ? dup(*number)
                        : open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY, 0666));
  if (!log) throw system_failure(path, "write");
  if (number) refuse_used(path, log.status());
  if (!number) claim(log.status(), Use::output);
  return log;
}

}  // namespace xtr::app
