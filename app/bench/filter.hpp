// The pattern that selects rows.
#pragma once

#include <regex.h>

#include <string>

namespace xtr::app::bench {

// A POSIX extended regular expression. Fails with Status::usage for one that is wrong, or that
// could take long.
class Filter {
 public:
  explicit Filter(const std::string& pattern);
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { regfree(&compiled_); }

  bool matches(const std::string& name) const {
    return regexec(&compiled_, name.c_str(), 0, nullptr, 0) == 0;
  }

 private:
  regex_t compiled_{};
};

}  // namespace xtr::app::bench
