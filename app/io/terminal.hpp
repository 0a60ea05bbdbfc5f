// All that goes to standard error. Text from outside is escaped here, so callers need not.
#pragma once

#include <chrono>
#include <string>

#include "core/failure.hpp"

namespace xtr::app {

bool is_utf8(std::string_view text);

// With control characters, and bytes that are not UTF-8, as \xNN, and each backslash doubled.
std::string escaped(std::string_view text);

// Turns notes and progress off. Errors and warnings are always shown.
void set_quiet(bool quiet);

void report(const Failure& failure);
void warn(std::string_view message);
void note(std::string_view message);
// As it is. Returns whether it was written.
bool tell(std::string_view text);
// For what the user asked for, and so must not be lost in silence.
void write_to_stderr(std::string_view result);

// A line that shows how far long work has come, if standard error is a terminal.
class Progress {
 public:
  // Such as "signed" and "lines".
  Progress(std::string verb, std::string unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // A total of 0 is unknown. `bytes` is the size of what is done, where items differ.
  void show(std::size_t done, std::size_t total = 0, std::size_t bytes = 0);

 private:
  std::string verb_;
  std::string unit_;
  std::chrono::steady_clock::time_point due_;
};

// Makes way for other output to the terminal.
void clear_progress();

}  // namespace xtr::app
