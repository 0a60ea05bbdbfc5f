#pragma once

#include <optional>

#include "core/stream.hpp"
#include "io/descriptor.hpp"
#include "io/terminal.hpp"

namespace xtr::app {

// Whether the path is "-", or another name for standard input such as /dev/stdin.
bool is_standard_input(const std::string& path);

// A file or standard input, read once and never sought in. Only one may be standard input.
class Input final : public Source {
 public:
  // The items of a batch are too many to remember. They come after the outputs, and are held
  // against those instead.
  enum class Role { protected_file, batch_item };

  explicit Input(const std::string& path, Role role = Role::protected_file);

  const std::string& name() const { return name_; }
  std::size_t read(ByteSpan buffer) override;

  // From now on, in MiB.
  void show_progress(std::string verb) { progress_.emplace(std::move(verb), "MiB"); }

 private:
  std::string name_;
  Descriptor file_;
  struct stat status_ = {};
  std::size_t done_ = 0;
  std::optional<Progress> progress_;
};

// How messages name it.
std::string input_name(const std::string& path);

// Opens the file and calls action(reader). Failures name the file.
template <class Action>
auto read_input(const std::string& path, Action action,
                Input::Role role = Input::Role::protected_file) {
  Input input(path, role);
  Reader reader(input);
  return in_file(input.name(), [&] { return action(reader); });
}

}  // namespace xtr::app
