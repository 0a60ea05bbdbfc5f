// The options that several commands share.
#pragma once

#include "cli/command.hpp"

namespace xtr::app::option {

constexpr Option kHelp = {"--help", "-h", "", "show this help"};
constexpr Option kVersion = {"--version", "", "", "show the version and the CPU paths in use"};
constexpr Option kQuiet = {"--quiet", "-q", "", "show no notes and no progress"};
constexpr Option kAllowWeak = {"--allow-weak", "", "", "accept a weak group"};

constexpr Option kGroup = {"--group", "-g", "GROUP",
                           "a name, a group file or a key file (default: xtr-672)"};
constexpr Option kKey = {"--key", "-k", "KEY", "your secret key: a file, or env:NAME", kRequired};
constexpr Option kTrusted = {"--public", "-p", "PUB", "a public key to trust; may be repeated",
                             kRepeats};
constexpr Option kTrustedList = {"--public-list", "-P", "LIST",
                                 "trust each key in LIST; may be repeated", kRepeats};
constexpr Option kPassphraseFile = {"--passphrase-file", "", "FILE",
                                    "read the passphrase from FILE", kSecret};

constexpr Option kOutput = {"--output", "-o", "FILE", "write to FILE, whole or not at all"};
constexpr Option kForce = {"--force", "", "", "replace a key or a read-only file"};
constexpr Option kJson = {"--json", "", "", "print JSON"};

constexpr Option method_option(Trait kind) {
  return {"--method", "", "METHOD", "exponentiate by METHOD (default: the cheapest)", kind};
}
constexpr Option kMethod = method_option(kSingleMethod);
constexpr Option kThreads = {"--threads", "", "N", "use N threads (default: all usable cores)",
                             kWhole,      1,  1024};
constexpr Option kStats = {"--stats", "", "", "print the multiplication counts on standard error"};
constexpr Option kStatsFile = {"--stats-file", "", "FILE", "append the counts to FILE"};

constexpr Option kDeterministic = {"--deterministic", "", "",
                                   "sign with no randomness, and verify the result"};
constexpr Option kContext = {"--context", "", "TEXT",
                             "what the signature is for; it serves nothing else"};
constexpr Option kLines = {"--lines", "", "", "each line of the one FILE is a message"};
constexpr Option kFilesFrom = {"--files-from", "", "LIST",
                               "also take the names in LIST, one a line"};
constexpr Option kNull = {"--null", "-0", "", "the names in LIST end in NUL"};

}  // namespace xtr::app::option
