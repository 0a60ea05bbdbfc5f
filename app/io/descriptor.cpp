#include "io/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <vector>

#include "format/text.hpp"

namespace xtr::app {
namespace {

// After a read or a write has failed: whether to try it again.
bool is_worth_retrying(int descriptor, short event) {
  pollfd ready = {descriptor, event, 0};
  return (errno == EAGAIN && poll(&ready, 1, -1) >= 0) || errno == EINTR;
}

}  // namespace

Failure system_failure(const std::string& name, std::string_view action) {
  std::string cause = std::generic_category().message(errno);
  cause.front() = static_cast<char>(std::tolower(cause.front()));
  std::string hint;
  if (errno == ENOENT && format::trimmed(name) != name)
    hint = "the name starts or ends with a space";
  if (errno == ENOENT && name.find('\n') != std::string::npos) {
    hint = "the name holds a line break; a list of lines does not go with -0";
  }
  return Failure(Status::io, "cannot " + std::string(action) + ": " + cause, hint).in_file(name);
}

Failure refusal(const std::string& name, const std::string& message, const std::string& hint) {
  return Failure(Status::usage, message, hint).in_file(name);
}

ssize_t read_some(int descriptor, ByteSpan buffer) {
  while (true) {
    const ssize_t size = read(descriptor, buffer.data(), buffer.size());
    if (size >= 0 || !is_worth_retrying(descriptor, POLLIN)) return size;
  }
}

bool write_all(int descriptor, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t size = write(descriptor, bytes.data(), bytes.size());
    if (size < 0 && !is_worth_retrying(descriptor, POLLOUT)) return false;
    if (size > 0) bytes = bytes.subspan(size);
  }
  return true;
}

std::optional<int> descriptor_named(std::string_view path) {
  if (path == "/dev/stdin") return STDIN_FILENO;
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    int number = -1;
    if (path.starts_with(folder) &&
        std::from_chars(path.begin() + folder.size(), path.end(), number).ptr == path.end()) {
      return number;
    }
  }
  return std::nullopt;
}

std::size_t spare_descriptors(std::size_t enough) {
  std::vector<Descriptor> spare;
  while (spare.size() < enough) {
    if (!spare.emplace_back(dup(STDERR_FILENO))) return spare.size() - 1;
  }
  return enough;
}

struct stat Descriptor::status() const {
  struct stat status = {};
  fstat(number_, &status);
  return status;
}

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

}  // namespace xtr::app
