#include "io/signals.hpp"

#include <unistd.h>

#include <atomic>

namespace xtr::app {
namespace {

// A spin lock, since a signal handler takes it. Its holder has these signals blocked.
std::atomic_flag locked;
thread_local int depth = 0;
Unfinished* list = nullptr;

// All that end a program and can be caught.
sigset_t fatal_signals() {
  sigset_t set;
  sigfillset(&set);
  for (const int number :
       {SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGCHLD, SIGURG, SIGWINCH}) {
    sigdelset(&set, number);
  }
  return set;
}

// It keeps the lock, so nothing more is begun before the signal, raised again, takes effect.
// abort() gets here even from the lock's holder.
extern "C" void undo_and_die(int number) {
  while (depth == 0 && locked.test_and_set()) {
  }
  for (const std::string& path : list->temporary_files) unlink(path.c_str());
  // In the background, the terminal is someone else's.
  if (list->terminal && tcgetpgrp(list->terminal->descriptor) == getpgrp()) {
    tcsetattr(list->terminal->descriptor, TCSAFLUSH, &list->terminal->settings);
  }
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
  const sigset_t fatal = fatal_signals();
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action = {};
    if (sigismember(&fatal, number) != 1 || sigaction(number, nullptr, &action) != 0) continue;
    if (action.sa_handler != SIG_DFL) continue;  // As under nohup.
    action.sa_handler = undo_and_die;
    action.sa_mask = fatal;
    sigaddset(&action.sa_mask, SIGCONT);  // Whose handler would turn echo off again.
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
