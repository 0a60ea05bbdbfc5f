#include "io/prompt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "format/text.hpp"
#include "io/signals.hpp"
#include "io/terminal.hpp"

namespace xtr::app {
namespace {

constexpr const char* kTerminal = "/dev/tty";
// Linux drops whatever is typed beyond this in one line.
constexpr std::size_t kFullLine = 4095;

Unfinished::Terminal silent;

// While the program was stopped, the shell turned echo on.
extern "C" void silence_again(int /*number*/) {
  const int before = errno;
  tcsetattr(silent.descriptor, TCSANOW, &silent.settings);
  errno = before;
}

// Job control lets one process group at the terminal, and the commands of a pipeline share one.
// They take turns by a lock on the byte with its number. A stranger's lock there is ignored.
void wait_for_turn(int terminal) {
  struct flock turn = {};
  turn.l_type = F_WRLCK;
  turn.l_start = getpgrp();
  turn.l_len = 1;
  struct flock holder = turn;
  if (fcntl(terminal, F_GETLK, &holder) != 0) return;
  if (holder.l_type == F_UNLCK || getpgid(holder.l_pid) == getpgrp()) {
    fcntl(terminal, F_SETLKW, &turn);
  }
}

}  // namespace

Prompt::Prompt(std::string_view option)
    : terminal_(open(kTerminal, O_RDWR | O_NOCTTY)),
      other_way_("give it with " + std::string(option)) {
  if (!terminal_) {
    throw Failure(Status::usage, "a passphrase is needed, and there is no terminal to ask on",
                  other_way_);
  }
  wait_for_turn(terminal_.get());
  // This stops a job in the background, where it would find the settings of the shell's editor.
  tcdrain(terminal_.get());
  if (tcgetattr(terminal_.get(), &before_) != 0) throw system_failure(kTerminal, "turn echo off");
  silent = {terminal_.get(), before_};
  silent.settings.c_lflag = (before_.c_lflag & ~ECHO) | ECHONL | ICANON;
  silent.settings.c_iflag = (before_.c_iflag & ~(IGNCR | INLCR)) | ICRNL;
  silent.settings.c_cc[VSUSP] = _POSIX_VDISABLE;  // Or the shell would get the rest of the line.
  const SignalsDeferred deferred;
  if (tcsetattr(terminal_.get(), TCSANOW, &silent.settings) != 0) {
    throw system_failure(kTerminal, "turn echo off");
  }
  deferred.unfinished().terminal = {terminal_.get(), before_};
  std::signal(SIGCONT, silence_again);
}

Prompt::~Prompt() {
  std::signal(SIGCONT, SIG_DFL);
  const SignalsDeferred deferred;
  tcsetattr(terminal_.get(), TCSANOW, &before_);
  deferred.unfinished().terminal.reset();
}

std::size_t Prompt::read(ByteSpan buffer) {
  const ssize_t size = read_some(terminal_.get(), buffer);
  if (size < 0) throw system_failure(kTerminal, "read");
  return size;
}

Bytes Prompt::ask(const std::string& question) {
  if (!write_all(terminal_.get(), as_bytes(escaped(question)))) {
    throw system_failure(kTerminal, "write");
  }
  Reader reader(*this);
  const ByteView line = format::Lines(reader).next().value_or(ByteView());
  validate(line.size() < kFullLine, "too long: the limit for a typed passphrase is 4,094 bytes",
           other_way_);
  return copy_of(line);
}

}  // namespace xtr::app
