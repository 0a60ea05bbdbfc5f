#include "io/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "io/claims.hpp"

namespace xtr::app {
namespace {

std::atomic<bool> standard_input_claimed = false;

}  // namespace

bool is_standard_input(const std::string& path) {
  return path == "-" || path == "/dev/stdin" || path == "/dev/fd/0" || path == "/proc/self/fd/0";
}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

Input::Input(const std::string& path, Role role) : name_(input_name(path)) {
  if (is_standard_input(path) && standard_input_claimed.exchange(true)) {
    throw Failure(Status::usage, "two inputs both claim standard input",
                  "name a file for one of them, or use <(command)");
  }
  file_ = Descriptor(is_standard_input(path) ? dup(STDIN_FILENO)
                                             : open(path.c_str(), O_RDONLY | O_NOCTTY));
  if (!file_) throw system_failure(name_, "open");
  status_ = file_.status();
  if (role == Role::protected_file) claim(status_, Use::input);
  if (use_of(status_) == Use::output) {
    throw Failure(Status::usage, "this run also writes to the file", "write to another file")
        .in_file(name_);
  }
}

std::size_t Input::read(ByteSpan buffer) {
  ssize_t size = 0;
  while ((size = ::read(file_.get(), buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR) throw system_failure(name_, "read");
  }
  done_ += size;
  if (progress_) progress_->show(done_ >> 20, S_ISREG(status_.st_mode) ? status_.st_size >> 20 : 0);
  return size;
}

}  // namespace xtr::app
