#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <utility>

#include "arith/bytes.hpp"
#include "core/failure.hpp"

namespace xtr::app {

// "name: cannot `action`: what errno says", as Status::io.
Failure system_failure(const std::string& name, std::string_view action);
// "name: message", as Status::usage.
Failure refusal(const std::string& name, const std::string& message, const std::string& hint);

// Both wait on a descriptor that does not block, and on failure set errno and return -1 or false.
ssize_t read_some(int descriptor, ByteSpan buffer);
bool write_all(int descriptor, ByteView bytes);

// Of a name such as /dev/stdout or /dev/fd/3.
std::optional<int> descriptor_named(std::string_view path);
// How many more files could be open at once, counting no further than `enough`.
std::size_t spare_descriptors(std::size_t enough);

// An open file, or -1.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }
  struct stat status() const;
  // For when something else is to close it.
  void release() { number_ = -1; }
  // Sets errno and returns false on failure.
  bool close();

 private:
  int number_;
};

}  // namespace xtr::app
