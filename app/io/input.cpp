#include "io/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <map>

#include "io/claims.hpp"

namespace xtr::app {
namespace {

std::atomic<bool> standard_input_claimed = false;

auto& other_names() {
  static std::map<std::string, std::string> names = {{"-", "standard input"}};
  return names;
}

}  // namespace

bool is_standard_input(const std::string& path) {
  return path == "-" || descriptor_named(path) == STDIN_FILENO;
}

std::string input_name(const std::string& path) {
  const auto other = other_names().find(path);
  return other == other_names().end() ? path : other->second;
}

void name_input_as(const std::string& path, std::string name) {
  other_names().emplace(path, std::move(name));
}

Input::Input(const std::string& path, Role role, Accept accept) : name_(input_name(path)) {
  const bool regular = accept == Accept::regular_file;
  const bool standard = !regular && is_standard_input(path);
  if (standard && standard_input_claimed.exchange(true)) {
    throw Failure(Status::usage, "two inputs both claim standard input",
                  "name a file for one of them, or use <(command)");
  }
  file_ =
      Descriptor(standard ? dup(STDIN_FILENO)
                          : open(path.c_str(), O_RDONLY | O_NOCTTY | (regular ? O_NONBLOCK : 0)));
  if (!file_) throw system_failure(name_, "open");
  status_ = file_.status();
  in_file(name_, [&] { validate(!regular || S_ISREG(status_.st_mode), "not a regular file"); });
  if (role == Role::protected_file) claim(status_, Use::input);
  if (role != Role::occupant && use_of(status_) == Use::output) throw also_written(name_);
}

bool Input::is_terminal() const { return S_ISCHR(status_.st_mode) && isatty(file_.get()) == 1; }

void Input::wait_for_more(std::chrono::steady_clock::duration& patience) const {
  using namespace std::chrono;
  const auto start = steady_clock::now();
  const auto most = std::max(ceil<milliseconds>(patience), 0ms);
  pollfd more = {file_.get(), POLLIN, 0};
  if (poll(&more, 1, static_cast<int>(most.count())) <= 0) throw Paused();
  patience -= steady_clock::now() - start;
}

std::size_t Input::read(ByteSpan buffer) {
  if (patience_ && file_ && !S_ISREG(status_.st_mode)) wait_for_more(*patience_);
  const ssize_t size = file_ ? read_some(file_.get(), buffer) : 0;
  if (size < 0) throw system_failure(name_, "read");
  if (size == 0) file_.close();  // Descriptors may be short.
  done_ += size;
  if (progress_) progress_->show(done_ >> 20, S_ISREG(status_.st_mode) ? status_.st_size >> 20 : 0);
  return size;
}

}  // namespace xtr::app
