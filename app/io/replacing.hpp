// Which files an output may take the place of.
#pragma once

#include <functional>

#include "io/input.hpp"

namespace xtr::app {

// A regular file that has the name which an output wants.
struct Occupant {
  // Its first 4 MiB, or nothing if the user may not read it.
  std::optional<Bytes> start() const;
  bool may_be_key() const;

  std::string path;
  struct stat status;
};

// Says why the occupant must stay, if it must. It is asked when the output is opened, and again
// when that is put in place.
using Objection = std::function<std::optional<std::string>(const Occupant&)>;

std::optional<std::string> keep_any_file(const Occupant& file);
std::optional<std::string> keep_read_only(const Occupant& file);
std::optional<std::string> keep_keys_and_read_only(const Occupant& file);

}  // namespace xtr::app
