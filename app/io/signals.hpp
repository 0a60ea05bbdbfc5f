// Undoes unfinished work when a signal ends the program.
#pragma once

#include <termios.h>

#include <csignal>
#include <optional>
#include <string>
#include <vector>

namespace xtr::app {

struct Unfinished {
  struct Terminal {
    int descriptor;
    termios settings;
  };
  std::vector<std::string> temporary_files;
  std::optional<Terminal> terminal;
};

// While one lives, no signal ends the program, on any thread. So a change to the file system and
// its entry in the list are one step. They may nest, and must not be held across a wait.
class SignalsDeferred {
 public:
  SignalsDeferred();
  SignalsDeferred(const SignalsDeferred&) = delete;
  SignalsDeferred& operator=(const SignalsDeferred&) = delete;
  ~SignalsDeferred();

  Unfinished& unfinished() const;

 private:
  sigset_t previous_;
};

}  // namespace xtr::app
