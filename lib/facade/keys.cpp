#include "core/family.hpp"
#include "core/hex.hpp"
#include "facade/access.hpp"
#include "format/group_file.hpp"
#include "format/key_reader.hpp"
#include "format/text.hpp"
#include "groups/named.hpp"

namespace xtr {
namespace {

void check_strength(const GroupSpec& spec, WeakGroups weak) {
  if (weak == WeakGroups::allow) return;
  xtr::refuse_weak(strength_of(spec), "the group " + display_name(spec), "");
}

format::KeyFile read_key(std::string_view text, WeakGroups weak) {
  groups::Registry registry(Access::paths());
  format::KeyFile file = format::KeyReader(registry).read(as_bytes(text));
  check_strength(file.public_key().group()->spec(), weak);
  return file;
}

std::shared_ptr<const Group> read_group(std::string_view group) {
  groups::Registry registry(Access::paths());
  if (const auto spec = groups::find_named(group)) return registry.load(*spec);
  if (group.starts_with(format::kKeyLinePrefix)) {
    return read_key(group, WeakGroups::allow).public_key().group();
  }
  if (group.find('{') == std::string_view::npos) {
    throw Failure(Status::usage, "no group is named " + format::quoted(group));
  }
  return format::read_group(format::Document(as_bytes(group)), registry);
}

}  // namespace

PublicKey PublicKey::parse(std::string_view file, WeakGroups weak) {
  return translated([&] { return Access::wrap(read_key(file, weak).public_key()); });
}

std::string PublicKey::to_json() const {
  return translated([&] { return format::write_public_key(Access::held(*this)); });
}

std::string PublicKey::fingerprint() const {
  return translated([&] { return to_hex(Access::held(*this).fingerprint()); });
}

std::string PublicKey::group() const {
  return translated([&] { return display_name(Access::held(*this).group()->spec()); });
}

SecretKey SecretKey::generate(std::string_view group, WeakGroups weak) {
  return translated([&] {
    const KeyGroupPtr chosen = groups::with_keys(read_group(group), Status::usage);
    check_strength(chosen->spec(), weak);
    return Access::wrap(scheme::SecretKey::generate(chosen));
  });
}

SecretKey SecretKey::parse(std::string_view file, std::string_view passphrase, WeakGroups weak) {
  return translated([&] {
    format::Document(as_bytes(file)).expect({format::Kind::secret_key});
    return Access::wrap(read_key(file, weak).unlock([&] {
      if (passphrase.empty()) throw Failure(Status::usage, "the key needs a passphrase");
      return copy_of(as_bytes(passphrase));
    }));
  });
}

std::string SecretKey::to_json() const {
  return translated(
      [&] { return std::string(as_text(format::write_secret_key(Access::held(*this)))); });
}

std::string SecretKey::to_json(std::string_view passphrase) const {
  return translated([&] {
    return std::string(
        as_text(format::write_secret_key(Access::held(*this), copy_of(as_bytes(passphrase)))));
  });
}

PublicKey SecretKey::public_key() const {
  return translated([&] { return Access::wrap(Access::held(*this).public_key()); });
}

}  // namespace xtr
