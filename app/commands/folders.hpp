// What sign and verify do with a folder.
#pragma once

#include "commands/signing.hpp"
#include "io/tree.hpp"
#include "session/session.hpp"

namespace xtr::app {
namespace option {

constexpr Option kIgnoreMissing = {"--ignore-missing", "", "",
                                   "let a folder lack files, so long as one matches"};

}  // namespace option

void sign_folder(Session& session, const std::string& path);

// A walk that leaves out the manifest's own file.
TreeWalk walk_beside(const Tree& tree, const format::Manifest& manifest, const std::string& path);

// Prints each difference from a manifest whose signature is good. Fails if there is any; else
// returns the words for how much was checked.
std::string compare_folder(Session& session, const Tree& tree, TreeWalk& walk,
                           const format::Manifest& manifest, const Finding& signature);

}  // namespace xtr::app
