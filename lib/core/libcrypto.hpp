// Ownership and error checks for calls into libcrypto.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace xtr {

template <auto Free>
struct Deleter {
  template <class T>
  void operator()(T* object) const {
    Free(object);
  }
};

template <class T, auto Free>
using Owned = std::unique_ptr<T, Deleter<Free>>;

// For calls that no input can make fail.
inline void require_libcrypto(bool done, const char* task) {
  if (!done) throw std::runtime_error(std::string("libcrypto could not ") + task);
}

}  // namespace xtr
