// The one file that uses CLI11. It is set up for a single command, which keeps start-up short.
#include <CLI/CLI.hpp>

#include "cli/options.hpp"
#include "cli/suggest.hpp"
#include "cli/words.hpp"

namespace xtr::app {
namespace {

// CLI11 reads numbers as C does, with hex and NaN, and its messages would quote the value.
CLI::Validator value_check(const Option& option) {
  const auto whole = [](double bound) { return std::to_string(static_cast<std::size_t>(bound)); };
  const bool is_number = option.is(kWhole | kReal);
  const CLI::Validator check = is_number ? CLI::Validator(CLI::Range(option.least, option.most))
                                         : CLI::IsMember(choices(option));
  const std::string wanted =
      is_number ? "a number from " + whole(option.least) + " to " + whole(option.most)
                : "one of " + std::string(option.value);
  const char* const digits = option.is(kReal) ? "0123456789.eE+-" : "0123456789";
  return {[=](std::string& value) {
            const bool decimal = value.find_first_not_of(digits) == std::string::npos;
            return (decimal || !is_number) && check(value).empty() ? "" : "takes " + wanted;
          },
          ""};
}

CLI::Option* declare(CLI::App& parser, const Option& option) {
  const std::string names =
      std::string(option.name) + (option.alias.empty() ? "" : ",") + std::string(option.alias);
  if (option.value.empty()) return parser.add_flag(names)->disable_flag_override();
  CLI::Option* const declared =
      parser.add_option(names)->take_all()->required(option.is(kRequired));
  const bool checked = option.is(kWhole | kReal) || !choices(option).empty();
  return checked ? declared->check(value_check(option)) : declared;
}

// Parses, and returns the first check that fails, in our words. It waits for worse mistakes.
std::string broken_check(CLI::App& parser, std::vector<std::string> words) {
  using CLI::detail::find_and_replace;
  std::reverse(words.begin(), words.end());
  try {
    parser.parse(words);
  } catch (const CLI::ValidationError& error) {
    return find_and_replace(error.what(), ": ", " ");
  } catch (const CLI::RequiresError& error) {
    return find_and_replace(error.what(), "requires", "needs");
  } catch (const CLI::ExcludesError& error) {
    return find_and_replace(error.what(), "excludes", "and") + " exclude each other";
  } catch (const CLI::RequiredError& error) {
    return error.what();
  }
  return "";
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
    if (option.is(kRepeats) && arguments.has(option)) {
      return arguments.misuse(message + ", and each " + std::string(option.value) +
                              " needs its own " + std::string(option.alias));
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
  std::map<std::string_view, CLI::Option*> declared;
  for (const Option& option : options) declared[option.name] = declare(parser, option);
  for (const auto& [option, relation, other] : command.rules) {
    relation == kNeeds ? declared[option.name]->needs(declared[other.name])
                       : declared[option.name]->excludes(declared[other.name]);
  }
  std::string broken;
  try {
    broken = broken_check(parser, unambiguous_words(options, words));
  } catch (const CLI::ParseError& error) {
    throw misuse(error.what());
  }

  for (const Option& option : options) {
    const std::string name(option.name);
    for (const std::string& value : declared[option.name]->results()) {
      values_[option.name].push_back(value);
      if (option.value.empty()) continue;
      if (values_[option.name].size() > 1 && !option.is(kRepeats)) {
        throw misuse(name + " is given more than once");
      }
      hide_if_secret(value, option.is(kSecret), "the value of " + name);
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
  if (operands_.size() > command.most_operands) throw too_many_operands(command, *this);
  if (broken.empty() || has(option::kHelp) || has(option::kVersion)) return;
  for (const Option& option : options) {
    if (option.is(kRequired)) need(option);  // Its message shows how the option is written.
  }
  throw misuse(broken);
}

std::vector<std::string> Arguments::all(const Option& option) const {
  return has(option) ? values_.at(option.name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::get(const Option& option) const {
  return has(option) ? std::optional(need(option)) : std::nullopt;
}

std::string Arguments::need(const Option& option) const {
  if (has(option)) return values_.at(option.name).front();
  throw misuse(std::string(command_) + " needs " +
               std::string(option.alias.empty() ? option.name : option.alias) + " " +
               std::string(option.value));
}

std::string Arguments::need_operand(std::string_view what) const {
  if (operands_.empty()) throw misuse(std::string(what) + " is missing");
  return operands_.front();
}

Failure Arguments::misuse(const std::string& message) const {
  return {Status::usage, message, "see `xtr " + std::string(command_) + " --help`"};
}

std::vector<Option> all_options(const Command& command) {
  std::vector<Option> options = command.options;
  options.insert(options.end(),
                 {option::kAllowWeak, option::kQuiet, option::kVersion, option::kHelp});
  return options;
}

std::vector<std::string> choices(const Option& option) {
  if (option.value.find('|') == std::string_view::npos) return {};
  return CLI::detail::split(std::string(option.value), '|');
}

}  // namespace xtr::app
