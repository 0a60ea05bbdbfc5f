#pragma once

#include <sys/stat.h>

#include <string>
#include <utility>

#include "arith/bytes.hpp"
#include "core/failure.hpp"

namespace xtr::app {

// "name: cannot `action`: what errno says", as Status::io.
Failure system_failure(const std::string& name, std::string_view action);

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

  // Each sets errno and returns false on failure.
  bool write_all(ByteView bytes) const;
  bool close();

 private:
  int number_;
};

}  // namespace xtr::app
