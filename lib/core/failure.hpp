#pragma once

#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace xtr {

// The values are the program's exit codes.
enum class Status { refused = 1, usage = 2, invalid = 3, io = 4 };

enum class Advice;  // See advice.hpp.

// Advice, or words that suit every caller, or both. It points to those.
struct Hint {
  Hint(Advice next = {}, std::string_view words = {}) : advice(next), text(words) {}
  template <std::convertible_to<std::string_view> Words>
  Hint(const Words& words) : text(words) {}

  Advice advice = {};
  std::string_view text;
};

// The one exception for all that a user can cause. The message is in lower case, has no full
// stop and never holds a secret; the hint says what to do next.
class Failure : public std::runtime_error {
 public:
  Failure(Status status, const std::string& message, Hint hint = {})
      : std::runtime_error(message), status_(status), advice_(hint.advice), hint_(hint.text) {}

  Status status() const { return status_; }
  Hint hint() const { return {advice_, hint_}; }

  // The same failure as "place: message". The first file named sticks, so that trouble with an
  // output is not laid at the door of the input that was being read.
  Failure in_member(std::string_view place) const {
    if (names_file_) return *this;
    return {status_, std::string(place) + ": " + what(), hint()};
  }
  Failure in_file(std::string_view name) const {
    Failure named = in_member(name);
    named.names_file_ = true;
    return named;
  }

 private:
  Status status_;
  Advice advice_;
  std::string hint_;
  bool names_file_ = false;
};

// Every check of outside data goes through this, so that `./dev mutate` can remove each in turn.
inline void validate(bool holds, std::string_view otherwise, Hint hint = {}) {
  if (!holds) throw Failure(Status::invalid, std::string(otherwise), hint);
}

// Runs `action`, and says where any failure came from.
template <class Action>
auto in_member(std::string_view place, Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    throw failure.in_member(place);
  }
}

template <class Action>
auto in_file(std::string_view name, Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    throw failure.in_file(name);
  }
}

}  // namespace xtr
