// What the shell can make of a command line: a pattern may bring a file that is named like an
// option, a variable that is not set takes a value away, and one that is set may hold a secret.
#pragma once

#include "cli/command.hpp"

namespace xtr::app {

void refuse_secret_key(const std::string& word);

// Refuses a word that could be meant in two ways. The result is for the parser.
std::vector<std::string> unambiguous_words(std::span<const Option> options,
                                           std::span<const std::string> words);

// Has messages say `instead` for a word that names no file and may be a secret: any such word if
// one is `expected` nearby, and else one that looks like a key in hex or base64.
void hide_if_secret(const std::string& word, bool expected, std::string instead);
// Whether a word that names no file looks too much like a secret to be quoted.
bool may_be_secret(const std::string& word);

}  // namespace xtr::app
