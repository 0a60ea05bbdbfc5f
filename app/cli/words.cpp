#include "cli/words.hpp"

#include <algorithm>

#include "format/key_file.hpp"
#include "io/input.hpp"

namespace xtr::app {
namespace {

bool exists(const std::string& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0;
}

// A word read as "--name", "--name=value", or letters such as "-qo" and "-qovalue".
struct Reading {
  const Option* option = nullptr;  // The last, or none if it is not made of these options.
  bool has_value = false;
};

Reading reading_of(std::span<const Option> options, std::string_view word) {
  const auto find = [&](std::string_view name, std::string_view Option::*member) {
    const auto found = std::ranges::find(options, name, member);
    return found == options.end() ? nullptr : &*found;
  };
  if (word.starts_with("--")) {
    const std::string_view name = word.substr(0, word.find('='));
    return {find(name, &Option::name), name != word};
  }
  Reading reading;
  for (std::size_t i = 1; word.starts_with('-') && i < word.size(); ++i) {
    reading = {find(std::string{'-', word[i]}, &Option::alias), i + 1 < word.size()};
    if (reading.option == nullptr || !reading.option->value.empty()) break;
  }
  return reading;
}

void refuse_option_as_value(std::span<const Option> options, const Option& option,
                            const std::string& value) {
  const auto [other, has_value] = reading_of(options, value);
  // Free text such as "-payload" is not taken for -p.
  const bool is_text = other != nullptr && has_value &&
                       (other->value.empty() ||
                        (option.value == "TEXT" && (value.ends_with('=') || value[1] != '-')));
  if (value != "--" && (other == nullptr || is_text)) return;
  const std::string name(option.name);
  throw Failure(Status::usage,
                name + " has no value: what follows it is the option " +
                    std::string(other == nullptr ? "--" : other->name),
                "is a variable empty? If that is the value, write " + name + "=VALUE");
}

// Free text may hold anything: it is never taken for a name, or quoted.
void refuse_secret_keys(std::span<const Option> options, std::span<const std::string> words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto [option, has_value] = reading_of(options, *word);
    if (option == nullptr || option->value != "TEXT") {
      refuse_secret_key(*word);
    } else if (!has_value && word + 1 != words.end()) {
      ++word;
    }
  }
}

}  // namespace

void refuse_secret_key(const std::string& word) {
  if (!format::resembles_secret_key(as_bytes(word))) return;
  throw Failure(Status::usage, "an argument holds a secret key, where other users can see it",
                "name its file, or use <(printf %s \"$KEY\")");
}

std::vector<std::string> unambiguous_words(std::span<const Option> options,
                                           std::span<const std::string> words) {
  refuse_secret_keys(options, words);
  std::vector<std::string> result;
  auto word = words.begin();
  for (; word != words.end(); ++word) {
    // In `-- *`, a file called -- comes again.
    const bool named_later = *word == "--" && std::find(word + 1, words.end(), "--") != words.end();
    if (word->size() > 1 && word->starts_with('-') && !named_later && exists(*word)) {
      throw refusal(*word, "this is both an option and the name of a file",
                    "if the file is meant, put -- before it or start it with ./; if the option is, "
                    "use its other spelling or run this in another folder");
    }
    if (*word == "--") break;
    const auto [option, has_value] = reading_of(options, *word);
    if (word->starts_with("--") && word->find('=') == word->size() - 1) {
      // CLI11 would take the next word as the value of "--info=".
      result.insert(result.end(), {word->substr(0, word->size() - 1), ""});
      continue;
    }
    result.push_back(*word);
    if (option != nullptr && !option->value.empty() && !has_value && word + 1 != words.end()) {
      refuse_option_as_value(options, *option, result.emplace_back(*++word));
    }
  }
  result.insert(result.end(), word, words.end());
  return result;
}

// A secret of 160 bits has 28 characters in base64, and no encoding of one has a dot. Nor does one
// start with the name of a folder.
bool may_be_secret(const std::string& word) {
  const std::size_t slash = word.find('/', 1);
  return word.size() >= 24 && word.find('.') == std::string::npos &&
         (slash == std::string::npos || !exists(word.substr(0, slash)));
}

void hide_if_secret(const std::string& word, bool expected, std::string instead) {
  if ((expected || may_be_secret(word)) && !exists(word)) name_input_as(word, std::move(instead));
}

}  // namespace xtr::app
