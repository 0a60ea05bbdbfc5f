#include "io/passphrase.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "format/text.hpp"
#include "io/input.hpp"
#include "io/signals.hpp"
#include "scheme/passphrase.hpp"

namespace xtr::app {
namespace {

constexpr const char* kTerminal = "/dev/tty";

class EchoOff {
 public:
  explicit EchoOff(const Descriptor& terminal) : saved_{terminal.get(), {}} {
    const SignalsDeferred deferred;
    if (tcgetattr(saved_.descriptor, &saved_.settings) != 0) throw failure();
    termios silent = saved_.settings;
    silent.c_lflag = (silent.c_lflag & ~ECHO) | ECHONL | ICANON;
    silent.c_cc[VSUSP] = _POSIX_VDISABLE;  // After Ctrl-Z, the shell would turn echo on again.
    if (tcsetattr(saved_.descriptor, TCSANOW, &silent) != 0) throw failure();
    deferred.unfinished().terminal = saved_;
  }
  EchoOff(const EchoOff&) = delete;
  EchoOff& operator=(const EchoOff&) = delete;
  ~EchoOff() {
    const SignalsDeferred deferred;
    tcsetattr(saved_.descriptor, TCSANOW, &saved_.settings);
    deferred.unfinished().terminal.reset();
  }

 private:
  static Failure failure() { return system_failure(kTerminal, "turn echo off"); }
  Unfinished::Terminal saved_;
};

}  // namespace

Bytes read_passphrase_file(const std::string& path) {
  Bytes passphrase = read_input(path, [](Reader& reader) {
    const ByteView all = reader.take_all(format::kMaxLineSize, "a passphrase file");
    return copy_of(format::without_newline(format::without_bom(all)));
  });
  if (format::trimmed(as_text(passphrase)).size() != passphrase.size()) {
    warn(input_name(path) + ": the spaces or blank lines around the passphrase are part of it");
  }
  return passphrase;
}

Bytes ask_passphrase(const std::string& question, std::string_view option) {
  const Descriptor terminal(open(kTerminal, O_RDWR | O_NOCTTY));
  if (!terminal) {
    throw Failure(Status::usage, "a passphrase is needed, and there is no terminal to ask on",
                  "give it with " + std::string(option));
  }
  const EchoOff silence(terminal);
  if (!terminal.write_all(as_bytes(escaped(question)))) throw system_failure(kTerminal, "write");
  return read_input(kTerminal, [](Reader& reader) {
    return copy_of(format::Lines(reader).next().value_or(ByteView()));
  });
}

Bytes ask_new_passphrase(std::string_view option) {
  Bytes passphrase = ask_passphrase("New passphrase: ", option);
  scheme::check_new_passphrase(passphrase);
  // The user typed both.
  if (!Mask::equal(passphrase, ask_passphrase("The same again: ", option)).declassify()) {
    throw Failure(Status::usage, "the two passphrases differ");
  }
  return passphrase;
}

}  // namespace xtr::app
