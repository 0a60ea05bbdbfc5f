#include "cli/command.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "cli/options.hpp"

namespace xtr::app {
namespace {

template <class Number>
std::optional<Number> read_number(const Arguments& arguments, const Option& option, Number least,
                                  Number most) {
  const std::optional<std::string> text = arguments.get(option);
  if (!text) return std::nullopt;
  Number value{};
  const char* const end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, value);
  if (error == std::errc() && stop == end && value >= least && value <= most) return value;
  std::ostringstream message;
  message << option.name << " takes a number from " << least << " to " << most;
  throw arguments.misuse(message.str());
}

}  // namespace

std::vector<Option> all_options(const Command& command) {
  std::vector<Option> options = command.options;
  options.insert(options.end(),
                 {option::kAllowWeak, option::kQuiet, option::kVersion, option::kHelp});
  return options;
}

std::vector<std::string_view> choices(const Option& option) {
  std::vector<std::string_view> names;
  std::string_view rest = option.value;
  for (std::size_t bar = 0; (bar = rest.find('|')) != std::string_view::npos;) {
    names.push_back(rest.substr(0, bar));
    rest.remove_prefix(bar + 1);
  }
  if (!names.empty()) names.push_back(rest);
  return names;
}

std::vector<std::string> Arguments::all(const Option& option) const {
  return has(option) ? values_.at(option.name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::get(const Option& option) const {
  if (!has(option)) return std::nullopt;
  return values_.at(option.name).front();
}

std::string Arguments::need(const Option& option) const {
  if (has(option)) return values_.at(option.name).front();
  throw misuse(std::string(command_) + " needs " +
               std::string(option.alias.empty() ? option.name : option.alias) + " " +
               std::string(option.value));
}

std::optional<std::size_t> Arguments::number(const Option& option, std::size_t least,
                                             std::size_t most) const {
  return read_number(*this, option, least, most);
}

std::optional<double> Arguments::real(const Option& option, double least, double most) const {
  return read_number(*this, option, least, most);
}

std::size_t Arguments::choice(const Option& option) const {
  if (!has(option)) return 0;
  const std::vector<std::string_view> names = choices(option);
  const auto chosen = std::find(names.begin(), names.end(), need(option));
  if (chosen != names.end()) return chosen - names.begin();
  throw misuse(std::string(option.name) + " takes one of " + std::string(option.value));
}

void Arguments::exclude(const Option& option, std::initializer_list<Option> others) const {
  for (const Option& other : others) {
    if (has(option) && has(other)) {
      throw misuse(std::string(option.name) + " and " + std::string(other.name) +
                   " exclude each other");
    }
  }
}

void Arguments::only_with(const Option& option, std::initializer_list<Option> others) const {
  for (const Option& other : others) {
    if (!has(option) && has(other)) {
      throw misuse(std::string(other.name) + " needs " + std::string(option.name));
    }
  }
}

Failure Arguments::misuse(const std::string& message) const {
  return {Status::usage, message, "see `xtr " + std::string(command_) + " --help`"};
}

}  // namespace xtr::app
