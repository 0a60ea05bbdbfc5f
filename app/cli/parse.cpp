// The one file that uses CLI11. It is set up for a single command, which keeps start-up short.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/options.hpp"
#include "cli/suggest.hpp"
#include "cli/words.hpp"

namespace xtr::app {
namespace {

CLI::Option* declare(CLI::App& parser, const Option& option) {
  const std::string names =
      std::string(option.name) + (option.alias.empty() ? "" : ",") + std::string(option.alias);
  if (option.value.empty()) return parser.add_flag(names)->disable_flag_override();
  return parser.add_option(names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Failure unknown_option(const Command& command, const std::string& word) {
  std::vector<std::string_view> names;
  for (const Option& option : all_options(command)) names.push_back(option.name);
  // What follows = or a single letter may be a secret that was put on the command line by mistake.
  const std::string name = word.substr(0, word.find('='));
  return {
      Status::usage,
      std::string(command.name) + " has no option " + (word[1] == '-' ? name : name.substr(0, 2)),
      suggestion(name, names) + "see `xtr " + std::string(command.name) + " --help`"};
}

// The operand is not quoted, since it may be a passphrase.
Failure too_many_operands(const Command& command, const Arguments& arguments) {
  std::string message =
      std::string(command.name) +
      (command.most_operands == 0 ? " takes options only" : " takes one file at most");
  for (const Option& option : command.options) {
    if (option.repeats && arguments.has(option)) {
      return arguments.misuse(message + ": each " + std::string(option.value) + " needs its own " +
                              std::string(option.alias));
    }
  }
  return arguments.misuse(message);
}

}  // namespace

// Operands are what the parser leaves over: as a positional option, it would split "[a,b]".
Arguments::Arguments(const Command& command, std::span<const std::string> words)
    : command_(command.name) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  const std::vector<Option> options = all_options(command);
  std::vector<const CLI::Option*> declared;
  declared.reserve(options.size());
  for (const Option& option : options) declared.push_back(declare(parser, option));
  const std::vector<std::string> apart = unambiguous_words(options, words);
  try {
    parser.parse(std::vector<std::string>(apart.rbegin(), apart.rend()));
  } catch (const CLI::ParseError& error) {
    throw misuse(error.what());
  }

  for (std::size_t i = 0; i < options.size(); ++i) {
    const Option& option = options[i];
    if (declared[i]->count() == 0) continue;
    if (declared[i]->count() > 1 && !option.repeats && !option.value.empty()) {
      throw misuse(std::string(option.name) + " is given more than once");
    }
    values_[option.name] = declared[i]->results();
    for (const std::string& value : declared[i]->results()) {
      if (!option.value.empty())
        hide_if_secret(value, option.secret, "the value of " + std::string(option.name));
    }
  }
  bool options_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (options_ended || word.size() < 2 || word.front() != '-') {
      operands_.push_back(word);
      hide_if_secret(word, false, "operand " + std::to_string(operands_.size()));
    } else if (word == "--") {
      options_ended = true;
    } else {
      throw unknown_option(command, word);
    }
  }
  if (operands_.size() > command.most_operands) {
    throw too_many_operands(command, *this);
  }
}

}  // namespace xtr::app
