#pragma once

#include "cli/options.hpp"
#include "format/key_file.hpp"

namespace xtr::app {

// The passphrases of the keys that a command opens.
class Passphrases {
 public:
  explicit Passphrases(const Arguments& arguments) : arguments_(arguments) {}

  // That of --passphrase-file, which is read once.
  const std::optional<Bytes>& from_file();
  // Calls open(source). The source gives that passphrase, or else asks for the one of `path`. If it
  // is wrong, the failure gets a hint.
  void offer(const std::string& path,
             const std::function<void(const format::PassphraseSource&)>& open);
  scheme::SecretKey unlock(const format::KeyFile& file, const std::string& path);

 private:
  const Arguments& arguments_;
  std::optional<Bytes> from_file_;
};

// To protect a key with: from the file of this option, if that is given.
std::optional<Bytes> read_new_passphrase(const Arguments& arguments, const Option& option);
// Asks twice. The option is the other way to give it.
Bytes ask_new_passphrase(const Option& option);

}  // namespace xtr::app
