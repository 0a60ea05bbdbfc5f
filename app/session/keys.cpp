#include "session/keys.hpp"

#include <unistd.h>

#include "cli/suggest.hpp"
#include "format/group_file.hpp"
#include "groups/named.hpp"
#include "session/weak_groups.hpp"

namespace xtr::app {

using format::Kind;

std::shared_ptr<const Group> Keys::group(const std::string& name) const {
  if (const auto spec = groups::find_named(name)) return registry.load(*spec);
  if (name != "-" && access(name.c_str(), F_OK) != 0) {
    throw refusal(input_name(name), "there is no group or file of this name",
                  suggestion(name, groups::names()) + "`xtr groups` lists the names");
  }
  return read_document(name, [&](const auto& document) { return read_group(document, registry); });
}

std::shared_ptr<const Group> Keys::chosen_group() const {
  return group(arguments.get(option::kGroup).value_or(std::string(groups::kDefaultName)));
}

format::KeyFile Keys::file_of_any_strength(const std::string& path,
                                           std::initializer_list<Kind> kinds) const {
  return read_document(path, [&](const format::Document& document) {
    return format::KeyFile(document.expect(kinds), registry);
  });
}

format::KeyFile Keys::file(const std::string& path, std::initializer_list<Kind> kinds) const {
  format::KeyFile key = file_of_any_strength(path, kinds);
  in_file(input_name(path), [&] { refuse_weak(arguments, key.public_key().group()->spec()); });
  return key;
}

scheme::PublicKey Keys::public_key(const std::string& path) const {
  return file(path, {Kind::public_key, Kind::secret_key}).public_key();
}

scheme::SecretKey Keys::secret_key() const {
  const std::string path = arguments.need(option::kKey);
  return passphrases.unlock(file(path, {Kind::secret_key}), path);
}

std::vector<scheme::PublicKey> Keys::trusted() const {
  std::vector<scheme::PublicKey> keys;
  for (const std::string& path : arguments.all(option::kTrusted)) {
    keys.push_back(public_key(path));
    in_file(input_name(path), [&] { scheme::check_can_verify(keys.back()); });
  }
  return keys;
}

}  // namespace xtr::app
