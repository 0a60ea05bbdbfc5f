#include "io/replacing.hpp"

#include <unistd.h>

#include <cerrno>

#include "format/key_file.hpp"

namespace xtr::app {
namespace {

bool is_denied(const Occupant& file, int use) {
  return access(file.path.c_str(), use) != 0 && (errno == EACCES || errno == EPERM);
}

}  // namespace

std::optional<Bytes> Occupant::start() const {
  if (is_denied(*this, R_OK)) return std::nullopt;
  Input input(path, Input::Role::occupant, Input::Accept::regular_file);
  return copy_of(input.reader().peek(format::kMaxJsonSize));
}

bool Occupant::may_be_key() const {
  const std::optional<Bytes> bytes = start();
  return !bytes || format::resembles_key(*bytes);
}

std::optional<std::string> keep_any_file(const Occupant& /*file*/) { return "it already exists"; }

// Root may write to anything, and marks a file by its mode all the same.
std::optional<std::string> keep_read_only(const Occupant& file) {
  if ((file.status.st_mode & 0222) == 0 || is_denied(file, W_OK)) return "it is read-only";
  return std::nullopt;
}

std::optional<std::string> keep_keys_and_read_only(const Occupant& file) {
  return file.may_be_key() ? "it seems to hold a key" : keep_read_only(file);
}

}  // namespace xtr::app
