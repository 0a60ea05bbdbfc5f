#include "io/descriptor.hpp"

#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <system_error>

#include "format/text.hpp"

namespace xtr::app {

Failure system_failure(const std::string& name, std::string_view action) {
  std::string cause = std::generic_category().message(errno);
  cause.front() = static_cast<char>(std::tolower(cause.front()));
  const bool padded = errno == ENOENT && format::trimmed(name) != name;
  return Failure(Status::io, "cannot " + std::string(action) + ": " + cause,
                 padded ? "the name starts or ends with a space" : "")
      .in_file(name);
}

struct stat Descriptor::status() const {
  struct stat status = {};
  fstat(number_, &status);
  return status;
}

bool Descriptor::write_all(ByteView bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = ::write(number_, bytes.data(), bytes.size());
    if (size < 0 && errno != EINTR) return false;
    if (size > 0) bytes = bytes.subspan(size);
  }
  return true;
}

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

}  // namespace xtr::app
