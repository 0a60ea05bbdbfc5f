#include "io/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "io/claims.hpp"
#include "io/signals.hpp"

namespace xtr::app {
namespace {

namespace fs = std::filesystem;

bool is_private(Content content) {
  return content == Content::plaintext || content == Content::shared_key ||
         content == Content::secret_key;
}

// Of someone other than the user and the system. In a container, root may have any number.
bool is_foreign(const struct stat& file) {
  struct stat null = {};
  stat("/dev/null", &null);
  return file.st_uid != geteuid() && file.st_uid != 0 && file.st_uid != null.st_uid;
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

std::optional<struct stat> status_of(const std::string& path, int flags = 0) {
  struct stat status = {};
  if (fstatat(AT_FDCWD, path.c_str(), &status, flags) == 0) return status;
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

void refuse_used(const std::string& name, const struct stat& file) {
  if (!use_of(file)) return;
  throw refusal(name, "this run already uses the file, as an input, a key or a log",
                "write to another file");
}

// Replacing the file behind one that is open already would undo the shell's >>.
std::optional<int> open_already(const std::string& path) {
  return path == "-" ? STDOUT_FILENO : descriptor_named(path);
}

// The shell made it, with the usual mode.
void make_private(const Descriptor& file) {
  const struct stat status = file.status();
  if (!S_ISREG(status.st_mode)) return;
  if (status.st_uid == geteuid() && (status.st_mode & 0077) != 0) {
    fchmod(file.get(), status.st_mode & 0700);
  }
  if (is_foreign(status) || (file.status().st_mode & (S_IRGRP | S_IROTH)) != 0) {
    warn("the key is going to a file that others can read; -o makes a private one");
  }
}

}  // namespace

Output::Output(const std::string& path, Content content, Replacing replacing)
    : name_(path == "-" ? "standard output" : path),
      content_(content),
      replacing_(std::move(replacing)) {
  // A folder may come from anyone, and a link in it must not steer a write to some other file.
  const bool in_batch = content == Content::batch_signature;
  if (const std::optional<int> number = open_already(path)) {
    open_directly(Descriptor(dup(*number)));
    return;
  }
  const std::optional<struct stat> existing = status_of(path, in_batch ? AT_SYMLINK_NOFOLLOW : 0);
  if (existing && !S_ISREG(existing->st_mode) && !in_batch) {
    open_device(path, *existing);
    return;
  }
  if (existing && !replacing_.rewrites) refuse_used(name_, *existing);
  const std::string target = in_batch ? path : followed(path);
  const std::optional<Occupant> occupant =
      existing || replacing_.rewrites ? vetted_occupant(target) : std::nullopt;
  staged_.emplace(target, name_, is_private(content) || occupant ? 0600 : 0666, !in_batch);
  if (!occupant) return;
  take_over_from(*occupant);
  claim(claimed_.emplace(occupant->status), Use::output);
}

Output::~Output() {
  if (claimed_) release(*claimed_);
}

// Whoever made a FIFO can read from it. Opening one waits, so it is looked at before as well.
void Output::open_device(const std::string& path, const struct stat& status) {
  const auto check_owner = [&](const struct stat& file) {
    if (!is_private(content_) || replacing_.forced || !is_foreign(file)) return;
    throw refusal(name_, "it belongs to another user, who would get the secret",
                  "choose another name, or pass --force");
  };
  check_owner(status);
  Descriptor file(open(path.c_str(), O_WRONLY | O_NOCTTY));
  if (file) check_owner(file.status());
  open_directly(std::move(file));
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
  if (content_ == Content::secret_key || content_ == Content::shared_key) make_private(file);
  direct_ = std::move(file);
  claim(claimed_.emplace(status), Use::output);
}

// Fails unless what has the target's name, if anything, may be replaced.
std::optional<Occupant> Output::vetted_occupant(const std::string& target) const {
  const std::optional<struct stat> status = status_of(target, AT_SYMLINK_NOFOLLOW);
  if (!status && replacing_.rewrites) throw refusal(name_, "it was removed meanwhile", "");
  if (!status) return std::nullopt;
  if (!S_ISREG(status->st_mode)) {
    throw Failure(Status::io, "it is there already, and is not a regular file").in_file(name_);
  }
  const Occupant occupant = {target, *status};
  const auto reason = replacing_.objection ? replacing_.objection(occupant) : std::nullopt;
  if (reason.has_value()) {
    throw refusal(name_, *reason,
                  replacing_.rewrites ? "" : "move it away, or replace it with --force");
  }
  return occupant;
}

// A secret belongs to the caller, whoever made a file of that name beforehand.
void Output::take_over_from(const Occupant& occupant) {
  const struct stat& status = occupant.status;
  if (replacing_.rewrites) staged_->grant({status.st_uid, status.st_gid, 0600});
  if (is_private(content_)) return;
  if (staged_->grant(Access::of(occupant.path, status)) || replacing_.forced) return;
  throw refusal(name_, "a new file could not have its group, which would change who may read it",
                "write to it with the shell's >, or replace it with --force");
}

void Output::write(ByteView bytes) {
  if (is_terminal_) {
    clear_progress();
    if ((content_ == Content::message || content_ == Content::plaintext) &&
        !is_plain_text(as_text(bytes))) {
      throw refusal(name_, "binary output would go to a terminal", "use -o FILE or a pipe");
    }
  }
  if (write_all(staged_ ? staged_->descriptor() : direct_.get(), bytes)) return;
  if (errno == EPIPE) throw ClosedPipe();
  throw system_failure(name_, "write");
}

// Much may have happened since the name was checked. Returns whether it was free.
bool Output::put_in_place() {
  while (true) {
    if (const std::optional<Occupant> occupant = vetted_occupant(staged_->target())) {
      take_over_from(*occupant);
      staged_->place_over();
      return false;
    }
    if (staged_->place_if_free()) return true;
  }
}

void Output::commit() {
  if (!staged_) {
    const bool sync = content_ == Content::public_key || content_ == Content::secret_key ||
                      name_ != "standard output";
    const mode_t kind = direct_.status().st_mode;
    if ((sync && (S_ISREG(kind) || S_ISBLK(kind)) && fsync(direct_.get()) != 0 &&
         errno != EINVAL) ||
        !direct_.close()) {
      throw system_failure(name_, "write");
    }
    return;
  }
  staged_->flush();
  if (claimed_ || !staged_->place_if_free()) {
    const Descriptor lock = staged_->lock_folder();
    put_in_place();
  }
  staged_->finish();
}

void Output::commit_with(Output& companion) {
  if (companion.is_direct()) {
    companion.commit();
    return commit();
  }
  if (staged_->target() == companion.staged_->target()) {
    throw refusal(name_, "both outputs are one file", "");
  }
  staged_->flush();
  companion.staged_->flush();
  {
    // Two runs that may replace files must not each win one of the names.
    const Descriptor lock = replacing_.forced ? staged_->lock_folder() : Descriptor();
    const SignalsDeferred deferred;
    const bool was_free = put_in_place();
    try {
      companion.put_in_place();
    } catch (const Failure&) {
      if (was_free) unlink(staged_->target().c_str());
      throw;
    }
  }
  staged_->finish();
  companion.staged_->finish();
}

Descriptor open_log(const std::string& path) {
  const std::optional<int> number = open_already(path);
  if (const auto existing = status_of(path); !number && existing && S_ISREG(existing->st_mode)) {
    refuse_used(path, *existing);
    if (Occupant{path, *existing}.may_be_key()) {
      throw refusal(path, "it seems to hold a key", "choose another name");
    }
  }
  Descriptor log(number ? dup(*number)
                        : open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY, 0666));
  if (!log) throw system_failure(path, "write");
  if (number) refuse_used(path, log.status());
  if (!number) claim(log.status(), Use::output);
  return log;
}

}  // namespace xtr::app
