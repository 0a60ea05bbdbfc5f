// A command as data. The parser, the help and the shell completions are all made from it.
#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/failure.hpp"

namespace xtr::app {

enum Trait : unsigned {
  kRequired = 1,
  kRepeats = 2,
  kSecret = 4,  // Its file holds one that could be any word, and be given in its place.
  kWhole = 8,   // Its value is a number, from `least` to `most`.
  kReal = 16,
  kSingleMethod = 32,  // Its value names a method for secrets, for double powers, or for study.
  kDoubleMethod = 64,
  kAnyMethod = 128,
};

struct Option {
  std::string_view name;   // "--key"
  std::string_view alias;  // "-k", or empty
  std::string_view value;  // What the help calls its value: empty for a flag, "a|b" for a choice.
  std::string_view help;
  unsigned traits = 0;
  double least = 0;
  double most = 0;

  bool is(unsigned trait) const { return (traits & trait) != 0; }
};

enum Relation { kNeeds, kExcludes };

struct Rule {
  Option option;
  Relation relation;
  Option other;
};

struct Session;

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view synopsis;  // A line for each form, less "xtr NAME".
  std::string_view example;
  std::vector<Option> options;
  std::size_t most_operands;
  // Returns the exit code, or throws a Failure.
  int (*run)(Session& session);
  std::vector<Rule> rules = {};
  // Whether exit code 0 vouches for something, so that a file named --help must not bring it about.
  bool verifies = false;
};

constexpr std::size_t kAnyNumber = ~std::size_t{0};

// What was typed, checked against the command's traits and rules unless it asks for help. All
// failures are Status::usage.
class Arguments {
 public:
  Arguments(const Command& command, std::span<const std::string> words);

  std::string_view command() const { return command_; }
  bool has(const Option& option) const { return values_.contains(option.name); }
  std::vector<std::string> all(const Option& option) const;
  std::optional<std::string> get(const Option& option) const;
  // Fails if it is not given.
  std::string need(const Option& option) const;
  template <class Number = std::size_t>
  std::optional<Number> number(const Option& option) const {
    if (!has(option)) return std::nullopt;
    return static_cast<Number>(std::strtod(need(option).c_str(), nullptr));
  }

  const std::vector<std::string>& operands() const { return operands_; }
  std::string operand_or_stdin() const { return operands_.empty() ? "-" : operands_.front(); }
  // `what` is its name in the synopsis.
  std::string need_operand(std::string_view what) const;

  Failure misuse(const std::string& message) const;

 private:
  std::string_view command_;
  std::map<std::string_view, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

// The command's own options, and those that every command has.
std::vector<Option> all_options(const Command& command);

// Of an option whose value is written "a|b|c"; else empty.
std::vector<std::string> choices(const Option& option);

}  // namespace xtr::app
