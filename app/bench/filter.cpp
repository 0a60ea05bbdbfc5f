#include "bench/filter.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "core/failure.hpp"

namespace xtr::app::bench {
namespace {

constexpr std::size_t kMaxSize = 1024;
constexpr std::size_t kMaxEmptyParts = 64;

void require(bool holds, const std::string& otherwise, const std::string& hint = {}) {
  if (!holds) throw Failure(Status::usage, "--filter " + otherwise, hint);
}

// regcomp writes out each repeat, is slow over long runs of parts that can be empty, and takes
// exponential time over back-references and loops that consume nothing. This reads just enough of a
// pattern to refuse those, and leaves faults of syntax to regcomp.
class Screen {
 public:
  explicit Screen(std::string_view pattern) : rest_(pattern) {
    check({.size = pattern.size()});
    alternatives(false);
  }

 private:
  struct Shape {
    std::size_t size = 1;
    std::size_t empty_parts = 0;
    bool may_be_empty = false;
  };

  static Shape check(const Shape& shape) {
    require(shape.size <= kMaxSize, "is too long: the limit is 1024 bytes, repeats written out");
    require(shape.empty_parts <= kMaxEmptyParts,
            "is too long: the limit is 64 anchors and parts that can be empty");
    return shape;
  }

  bool next_in(std::string_view set) const {
    return !rest_.empty() && set.find(rest_.front()) != std::string_view::npos;
  }
  bool take(std::string_view start) {
    const bool found = rest_.starts_with(start);
    if (found) rest_.remove_prefix(start.size());
    return found;
  }
  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }
  std::size_t take_number() {
    std::uint16_t number = 0;  // regcomp refuses any that is larger.
    skip(std::from_chars(rest_.data(), rest_.data() + rest_.size(), number).ptr - rest_.data());
    return number;
  }

  Shape alternatives(bool in_group) {
    Shape all = {.size = 0};
    do {
      bool may_be_empty = true;
      while (!rest_.empty() && !next_in(in_group ? "|)" : "|")) {
        const Shape piece = repeated(atom());
        all = check({all.size + piece.size, all.empty_parts + piece.empty_parts, all.may_be_empty});
        may_be_empty = may_be_empty && piece.may_be_empty;
      }
      all = check(
          {all.size, all.empty_parts + (may_be_empty ? 1 : 0), all.may_be_empty || may_be_empty});
      ++all.size;
    } while (take("|"));
    take(")");
    return all;
  }

  Shape atom() {
    if (take("(")) return alternatives(true);
    if (take("^") || take("$")) return {.empty_parts = 1, .may_be_empty = true};
    if (take("\\")) {
      require(next_in("^.[]$()|*+?{}\\/-"), "has a back-reference, or an escape that POSIX lacks",
              "write \\d as [0-9]");
    } else if (take("[")) {
      skip_set();
    }
    skip(1);
    return {};
  }

  // Up to its closing bracket.
  void skip_set() {
    take("^");
    take("]");
    while (!rest_.empty() && !next_in("]")) {
      if (!take("[")) {
        skip(1);
      } else if (next_in(":.=")) {
        skip(std::min(rest_.find(std::string{rest_.front(), ']'}, 1), rest_.size()) + 2);
      }
    }
  }

  Shape repeated(Shape shape) {
    while (next_in("?*+{")) {
      require(!shape.may_be_empty || next_in("?"), "repeats something that can be empty",
              "write (.*)* as .*");
      std::size_t least = next_in("+") ? 1 : 0;
      std::size_t copies = least + 1;
      if (take("{")) {
        least = take_number();
        copies = std::max<std::size_t>(take(",") ? std::max(least + 1, take_number()) : least, 1);
        require(next_in("}"), "is not a regular expression: a count in braces is wrong");
      }
      skip(1);
      shape = check(
          {copies * shape.size, copies * shape.empty_parts + (least == 0 ? 1 : 0), least == 0});
    }
    return shape;
  }

  std::string_view rest_;
};

}  // namespace

Filter::Filter(const std::string& pattern) {
  const Screen screen(pattern);
  // Not every C library takes an empty pattern.
  const int error =
      regcomp(&compiled_, pattern.empty() ? "^" : pattern.c_str(), REG_EXTENDED | REG_NOSUB);
  std::array<char, 128> reason{};
  if (error != 0) regerror(error, &compiled_, reason.data(), reason.size());
  require(error == 0, std::string("is not a regular expression: ") + reason.data());
}

}  // namespace xtr::app::bench
