#include "session/keys.hpp"

#include <unistd.h>

#include <set>

#include "cli/suggest.hpp"
#include "format/group_file.hpp"
#include "groups/named.hpp"
#include "session/key_list.hpp"
#include "session/weak_groups.hpp"

namespace xtr::app {

using format::Kind;

// No file is looked for first: else whoever could make one of that name would choose the key.
std::optional<Bytes> key_in_argument(const std::string& word) {
  constexpr std::string_view kVariable = "env:";
  if (word.starts_with(kVariable)) {
    const char* value = std::getenv(word.substr(kVariable.size()).c_str());
    if (value != nullptr && *value != '\0') return copy_of(as_bytes(value));
    throw refusal(input_name(word), "the variable is not set, or is empty",
                  "export it; for a file of this name, start with ./");
  }
  const std::string_view line = format::trimmed(word);
  if (!line.starts_with(format::kKeyLinePrefix) &&
      (!format::resembles_key_line(line) || access(word.c_str(), F_OK) == 0)) {
    return std::nullopt;
  }
  name_input_as(word, "the key line");
  return copy_of(as_bytes(line));
}

Bytes key_text(const std::string& word) {
  if (std::optional<Bytes> given = key_in_argument(word)) return std::move(*given);
  return read_input(word, [](Reader& reader) { return copy_of(take_json(reader)); });
}

std::shared_ptr<const Group> Keys::group(const std::string& name) const {
  if (const auto spec = groups::find_named(name)) return registry.load(*spec);
  if (name != "-" && !key_in_argument(name) && access(name.c_str(), F_OK) != 0) {
    throw refusal(input_name(name), "there is no group or file of this name",
                  suggestion(name, groups::names()) + "`xtr groups` lists the names");
  }
  const Bytes text = key_text(name);
  return in_file(input_name(name), [&]() -> std::shared_ptr<const Group> {
    if (!format::starts_with_key_line(text)) return read_group(format::Document(text), registry);
    return format::KeyReader(registry).read(text).public_key().group();
  });
}

std::shared_ptr<const Group> Keys::chosen_group() const {
  return group(arguments.get(option::kGroup).value_or(std::string(groups::kDefaultName)));
}

format::KeyFile Keys::file_of_any_strength(const std::string& path,
                                           std::initializer_list<Kind> kinds) const {
  const Bytes text = key_text(path);
  return in_file(input_name(path), [&] {
    if (*kinds.begin() == Kind::public_key) return format::KeyReader(registry).read(text);
    return format::KeyFile(format::Document(text).expect(kinds), registry);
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

void Keys::for_each(const Option& single, const Option& list,
                    const std::function<void(const scheme::PublicKey&)>& visit) const {
  if (!arguments.has(list)) arguments.need(single);
  for (const std::string& path : arguments.all(single)) {
    const scheme::PublicKey key = public_key(path);
    in_file(input_name(path), [&] { visit(key); });
  }
  std::set<const Group*> rated;  // That takes longer than a key's check.
  for (const std::string& path : arguments.all(list)) {
    Input input(path);
    KeyList(path, input, registry).for_each([&](const ListedKey& listed) {
      return [&] {
        const scheme::PublicKey& key = listed.key.get().public_key();
        if (rated.insert(key.group().get()).second) refuse_weak(arguments, key.group()->spec());
        visit(key);
      };
    });
  }
}

std::vector<scheme::PublicKey> Keys::trusted() const {
  std::vector<scheme::PublicKey> keys;
  SeenKeys seen;
  for_each(option::kTrusted, option::kTrustedList, [&](const scheme::PublicKey& key) {
    scheme::check_can_verify(key);
    if (seen.is_new_var(key)) keys.push_back(key);
  });
  return keys;
}

}  // namespace xtr::app
