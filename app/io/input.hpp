#pragma once

#include <chrono>
#include <optional>

#include "format/json.hpp"
#include "format/text.hpp"
#include "io/descriptor.hpp"
#include "io/terminal.hpp"

namespace xtr::app {

// Whether the path is "-", or another name for standard input such as /dev/stdin.
bool is_standard_input(const std::string& path);

// An Input has run out of patience. Its Reader and Lines lose nothing, and may be asked again.
struct Paused : std::exception {};

// A file or standard input, read once and never sought in. Only one may be standard input.
class Input final : public Source {
 public:
  // The items of a batch are too many to remember. They come after the outputs, and are held
  // against those instead. An occupant is about to be replaced.
  enum class Role { protected_file, batch_item, occupant };
  // Under a name that the user did not give, a FIFO or a device could stall the run.
  enum class Accept { anything, regular_file };

  explicit Input(const std::string& path, Role role = Role::protected_file,
                 Accept accept = Accept::anything);

  const std::string& name() const { return name_; }
  bool is_terminal() const;
  std::size_t read(ByteSpan buffer) override;

  // From now on, reads wait this long in all, and then throw Paused. Nothing is for ever.
  using Patience = std::optional<std::chrono::steady_clock::duration>;
  void set_patience(Patience patience) { patience_ = patience; }

  Reader& reader() { return reader_; }
  format::Lines& lines() { return lines_; }
  // These name the file in their failures.
  std::optional<ByteView> next_line() {
    return in_file(name_, [&] { return lines_.next(); });
  }
  std::optional<std::string_view> next_entry() {
    return in_file(name_, [&] { return lines_.next_entry(); });
  }
  template <class Action>
  auto with_reader(Action action) {
    return in_file(name_, [&] { return action(reader_); });
  }

  // From now on, in MiB, unless it would get in the way of typing.
  void show_progress(std::string verb) {
    if (!is_terminal()) progress_.emplace(std::move(verb), "MiB");
  }

 private:
  void wait_for_more(std::chrono::steady_clock::duration& patience) const;

  std::string name_;
  Descriptor file_;
  struct stat status_ = {};
  std::size_t done_ = 0;
  Patience patience_;
  std::optional<Progress> progress_;
  Reader reader_{*this};
  format::Lines lines_{reader_};
};

// How messages name it.
std::string input_name(const std::string& path);
// For an argument that may be a secret, given in place of its file's name.
void name_input_as(const std::string& path, std::string name);

template <class Action, class... How>
auto read_input(const std::string& path, Action action, How... how) {
  return Input(path, how...).with_reader(action);
}

inline ByteView take_json(Reader& reader) {
  return reader.take_all(format::kMaxJsonSize, "a JSON file");
}

}  // namespace xtr::app
