#include "format/key_reader.hpp"

#include "core/advice.hpp"
#include "format/group_file.hpp"
#include "groups/named.hpp"

namespace xtr::format {

const KnownGroup* KeyReader::named(std::string_view name) {
  const std::lock_guard lock(mutex_);
  if (const auto known = named_.find(name); known != named_.end()) return &known->second;
  const std::optional<GroupSpec> spec = groups::find_named(name);
  if (!spec || !spec->family->has_keys) return nullptr;
  KnownGroup known = {groups::with_keys(registry_.load(*spec), Status::invalid), group_id(*spec)};
  return &named_.emplace(name, std::move(known)).first->second;
}

const KnownGroup& KeyReader::group_of(const Document& document) {
  const Node member = document.root()["group"];
  if (const KnownGroup* known = member.is_text() ? named(member.text()) : nullptr) return *known;
  const std::lock_guard lock(mutex_);
  const KeyGroupPtr group = groups::with_keys(read_group(document, registry_), Status::invalid);
  return custom_.try_emplace(group.get(), KnownGroup{group, group_id(group->spec())}).first->second;
}

std::variant<scheme::UncheckedKey, KeyFile> KeyReader::parse(ByteView text) {
  if (starts_with_key_line(text)) {
    const std::vector<std::string_view> entries = first_entries(text, 2);
    scheme::UncheckedKey key =
        read_key_line(entries.front(), [&](std::string_view name) { return named(name); });
    validate(entries.size() == 1, "something follows the key line, where one key is wanted",
             Advice::use_key_list);
    return key;
  }
  const Document document(text);
  const KnownGroup& known = group_of(document.expect({Kind::public_key, Kind::secret_key}));
  if (document.kind() == Kind::secret_key) return KeyFile(document, known.group);
  return read_public_members(document, known.group, known.id);
}

std::vector<scheme::Outcome<KeyFile>> KeyReader::read_each(std::span<const Bytes> texts) {
  std::vector<scheme::Outcome<KeyFile>> files(texts.size());
  std::vector<scheme::UncheckedKey> unchecked;
  std::vector<std::size_t> places;
  unchecked.reserve(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    try {
      auto parsed = parse(texts[i]);
      if (KeyFile* file = std::get_if<KeyFile>(&parsed)) {
        files[i].value = std::move(*file);
      } else {
        unchecked.push_back(std::get<scheme::UncheckedKey>(std::move(parsed)));
        places.push_back(i);
      }
    } catch (const Failure& failure) {
      files[i].failure = failure;
    }
  }
  auto keys = scheme::PublicKey::check_each(std::move(unchecked));
  for (std::size_t j = 0; j < keys.size(); ++j) {
    if (keys[j].value) files[places[j]].value.emplace(std::move(*keys[j].value));
    files[places[j]].failure = std::move(keys[j].failure);
  }
  return files;
}

KeyFile KeyReader::read(ByteView text) {
  auto parsed = parse(text);
  if (KeyFile* file = std::get_if<KeyFile>(&parsed)) return std::move(*file);
  return KeyFile(scheme::PublicKey::checked(std::get<scheme::UncheckedKey>(std::move(parsed))));
}

}  // namespace xtr::format
