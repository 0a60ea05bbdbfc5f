// A command as data. The parser, the help and the shell completions are all made from it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/failure.hpp"

namespace xtr::app {

struct Option {
  std::string_view name;   // "--key"
  std::string_view alias;  // "-k", or empty
  std::string_view value;  // What the help calls its value; empty for a flag.
  std::string_view help;
  bool repeats = false;
  bool secret = false;  // Its file holds one that could be any word, and be given in its place.
};

class Session;

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view synopsis;  // A line for each form, less "xtr NAME".
  std::string_view example;
  std::vector<Option> options;
  std::size_t most_operands;
  // Returns the exit code, or throws a Failure.
  int (*run)(Session& session);
  // Whether exit code 0 vouches for something, so that a file named --help must not bring it about.
  bool verifies = false;
};

constexpr std::size_t kAnyNumber = ~std::size_t{0};

// What was typed. All failures are Status::usage.
class Arguments {
 public:
  Arguments(const Command& command, std::span<const std::string> words);

  std::string_view command() const { return command_; }
  bool has(const Option& option) const { return values_.contains(option.name); }
  std::vector<std::string> all(const Option& option) const;
  std::optional<std::string> get(const Option& option) const;
  std::string need(const Option& option) const;
  std::optional<std::size_t> number(const Option& option, std::size_t least,
                                    std::size_t most) const;
  std::optional<double> real(const Option& option, double least, double most) const;
  // The position of its value among the choices. The first is the default.
  std::size_t choice(const Option& option) const;

  const std::vector<std::string>& operands() const { return operands_; }
  std::string operand_or_stdin() const { return operands_.empty() ? "-" : operands_.front(); }

  void exclude(const Option& option, std::initializer_list<Option> others) const;
  // These make sense only beside `option`.
  void only_with(const Option& option, std::initializer_list<Option> others) const;
  Failure misuse(const std::string& message) const;

 private:
  std::string_view command_;
  std::map<std::string_view, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

// The command's own options, and those that every command has.
std::vector<Option> all_options(const Command& command);

// Of an option whose value is written "a|b|c"; else empty.
std::vector<std::string_view> choices(const Option& option);

}  // namespace xtr::app
