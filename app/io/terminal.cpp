#include "io/terminal.hpp"

#include <openssl/asn1.h>
#include <unistd.h>

#include <atomic>

#include "cli/advice.hpp"
#include "core/hex.hpp"
#include "io/descriptor.hpp"

namespace xtr::app {
namespace {

using namespace std::chrono_literals;

bool quiet = false;
std::atomic<bool> progress_shown = false;

struct Character {
  std::size_t size = 1;
  std::optional<unsigned long> code;  // Nothing for a byte that is not UTF-8.
};

Character first_character(std::string_view text) {
  unsigned long code = 0;
  const int size = UTF8_getc(as_bytes(text).data(),
                             static_cast<int>(std::min<std::size_t>(text.size(), 4)), &code);
  if (size <= 0 || code > 0x10ffff) return {};
  return {static_cast<std::size_t>(size), code};
}

// C0, C1, and the marks that break a line, reorder it or do not show.
bool is_control(unsigned long code) {
  const auto within = [&](unsigned long first, unsigned long last) {
    return code >= first && code <= last;
  };
  return code < 0x20 || within(0x7f, 0x9f) || code == 0xad || code == 0x61c ||
         within(0x200b, 0x200f) || within(0x2028, 0x202e) || within(0x2060, 0x206f) ||
         code == 0xfeff || within(0xe0000, 0xe007f);
}

bool put(std::string_view text) { return write_all(STDERR_FILENO, as_bytes(text)); }

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.code) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

std::string escaped(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = first_character(text);
    const bool safe = character.code && !is_control(*character.code);
    if (text.front() == '\\') shown += '\\';
    shown += safe ? text.substr(0, character.size) : "\\x" + to_hex(as_bytes(text).first(1));
    text.remove_prefix(safe ? character.size : 1);
  }
  return shown;
}

void set_quiet(bool now_quiet) { quiet = now_quiet; }

bool tell(std::string_view text) {
  clear_progress();
  return put(text);
}

void write_to_stderr(std::string_view result) {
  if (!tell(result)) throw system_failure("standard error", "write");
}

void report(const Failure& failure) {
  const Failure worded = in_program_terms(failure);
  const std::string_view hint = worded.hint().text;
  tell("xtr: error: " + escaped(worded.what()) + "\n" +
       (hint.empty() ? "" : "hint: " + escaped(hint) + "\n"));
}

void warn(std::string_view message) { tell("xtr: warning: " + escaped(message) + "\n"); }

void note(std::string_view message) {
  if (!quiet) tell("xtr: " + escaped(message) + "\n");
}

Progress::Progress(std::string verb, std::string unit)
    : verb_(std::move(verb)),
      unit_(std::move(unit)),
      due_(std::chrono::steady_clock::now() + 250ms) {}

Progress::~Progress() { clear_progress(); }

void Progress::show(std::size_t done, std::size_t total, std::size_t bytes) {
  const auto now = std::chrono::steady_clock::now();
  if (quiet || now < due_) return;
  due_ = now + 100ms;
  if (isatty(STDERR_FILENO) == 0) return;
  put("\r" + verb_ + " " + std::to_string(done) +
      (total == 0 ? "" : " of " + std::to_string(total)) + " " + unit_ +
      (bytes >> 20 == 0 ? "" : ", " + std::to_string(bytes >> 20) + " MiB") + "\x1b[K");
  progress_shown = true;
}

void clear_progress() {
  if (progress_shown.exchange(false)) put("\r\x1b[K");
}

}  // namespace xtr::app
