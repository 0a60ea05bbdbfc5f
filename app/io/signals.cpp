#include "io/signals.hpp"

#include <unistd.h>

#include <array>
#include <atomic>

namespace xtr::app {
namespace {

constexpr std::array kFatalSignals = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

// A spin lock, since a signal handler takes it. Its holder has these signals blocked.
std::atomic_flag locked;
thread_local int depth = 0;
Unfinished* list = nullptr;

sigset_t fatal_signals() {
  sigset_t set;
  sigemptyset(&set);
  for (const int number : kFatalSignals) sigaddset(&set, number);
  return set;
}

// It keeps the lock, so nothing more is begun before the signal, raised again, takes effect.
extern "C" void undo_and_die(int number) {
  while (locked.test_and_set()) {
  }
  for (const std::string& path : list->temporary_files) unlink(path.c_str());
  if (list->terminal) tcsetattr(list->terminal->descriptor, TCSAFLUSH, &list->terminal->settings);
  std::signal(number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(number);
  _exit(128 + number);  // The first process of a container is deaf to its own signals.
}

void install_handlers() {
  list = new Unfinished;  // Never freed: a signal may come during exit.
  for (const int number : kFatalSignals) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = undo_and_die;
    action.sa_mask = fatal_signals();
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

SignalsDeferred::SignalsDeferred() : previous_() {
  if (depth++ > 0) return;
  const sigset_t set = fatal_signals();
  pthread_sigmask(SIG_BLOCK, &set, &previous_);
  while (locked.test_and_set()) {
  }
  if (list == nullptr) install_handlers();
}

SignalsDeferred::~SignalsDeferred() {
  if (--depth > 0) return;
  locked.clear();
  pthread_sigmask(SIG_SETMASK, &previous_, nullptr);
}

Unfinished& SignalsDeferred::unfinished() const { return *list; }

}  // namespace xtr::app
