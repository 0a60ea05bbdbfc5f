#pragma once

#include "format/signature_file.hpp"
#include "io/input.hpp"
#include "session/passphrases.hpp"

namespace xtr::app {

// Reads one of our JSON files, and returns use(document). Failures name the file.
template <class Use, class... How>
auto read_document(const std::string& path, Use use, How... how) {
  return read_input(
      path, [&](Reader& reader) { return use(format::Document(take_json(reader))); }, how...);
}

template <class... How>
scheme::Signature load_signature(const std::string& path, bool recoverable, How... how) {
  const auto use = [&](const auto& document) { return read_signature(document, recoverable); };
  return read_document(path, use, how...);
}

// The text of a key that a word gives in place of a file: a key line, or env:NAME.
std::optional<Bytes> key_in_argument(const std::string& word);
// That, or the file's.
Bytes key_text(const std::string& word);

// The groups and keys that the arguments name.
struct Keys {
  // A name, a group file or a key.
  std::shared_ptr<const Group> group(const std::string& name) const;
  // That of -g.
  std::shared_ptr<const Group> chosen_group() const;

  format::KeyFile file_of_any_strength(const std::string& path,
                                       std::initializer_list<format::Kind> kinds) const;
  // The rest refuse a weak group.
  format::KeyFile file(const std::string& path, std::initializer_list<format::Kind> kinds) const;
  scheme::PublicKey public_key(const std::string& path) const;
  // That of -k, unlocked.
  scheme::SecretKey secret_key() const;
  // Calls visit(key) for each that one option names, and then each in the lists of another. One of
  // the two must be given. A failure gets the key's place.
  void for_each(const Option& single, const Option& list,
                const std::function<void(const scheme::PublicKey&)>& visit) const;
  // Those of -p and -P, each once, and able to verify.
  std::vector<scheme::PublicKey> trusted() const;

  const Arguments& arguments;
  groups::Registry& registry;
  Passphrases& passphrases;
};

}  // namespace xtr::app
