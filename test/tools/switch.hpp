// mutate.py writes `Switch(site, passing) =` before each condition, since = binds most loosely.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#pragma GCC diagnostic ignored "-Wparentheses"

class Switch {
 public:
  Switch(const char* site, bool passing) : site_(site), passing_(passing) {}

  bool operator=(bool value) const {
    if (value == passing_) return value;
    const char* const log = std::getenv("XTR_TRIPPED");
    if (std::FILE* file = log == nullptr ? nullptr : std::fopen(log, "a")) {
      std::fprintf(file, "%s\n", site_);
      std::fclose(file);
    }
    const char* const removed = std::getenv("XTR_REMOVED");
    return removed != nullptr && std::string_view(removed) == site_ ? passing_ : value;
  }

 private:
  const char* site_;
  bool passing_;
};
