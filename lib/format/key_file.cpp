#include "format/key_file.hpp"

#include <nlohmann/json.hpp>

#include "core/aead.hpp"
#include "core/hex.hpp"
#include "format/group_file.hpp"

namespace xtr::format {
namespace {

PublicValue read_public_value(const Node& root) {
  PublicValue value = {root["public"].hex()};
  if (const std::optional<Node> next = root.find("public_next")) {
    value.next = next->hex();
    next->validate(!value.next.empty(), "it is empty");
  }
  return value;
}

scheme::SealedSecret read_sealed(const Node& node, const Group& group) {
  node["kdf"].validate(node["kdf"].text() == "scrypt", "not scrypt");
  const Word log_n = node["log_n"].count();
  node["log_n"].validate(log_n >= scheme::kMinLogN && log_n <= scheme::kMaxLogN,
                         "not from 10 to 20");
  return {log_n, node["salt"].hex(scheme::kSaltSize),
          node["sealed"].hex(group.scalars()->bytes() + Aead::kTagSize)};
}

nlohmann::ordered_json public_members(Kind kind, const scheme::PublicKey& key) {
  nlohmann::ordered_json file = start_document(kind);
  file["group"] = group_member(key.group()->spec());
  file["fingerprint"] = to_hex(key.fingerprint());
  file["public"] = to_hex(key.value().element);
  if (!key.value().next.empty()) file["public_next"] = to_hex(key.value().next);
  return file;
}

// ASCII in UTF-16 is the same with NULs between.
Bytes without_nuls(ByteView file) {
  Bytes text = copy_of(file);
  std::erase(text, 0);
  return text;
}

bool holds(ByteView text, std::string_view part) {
  return as_text(text).find(part) != std::string_view::npos;
}

bool names_secret_key(ByteView text) {
  return (holds(text, "\"xtr-secret-key\"") && holds(text, "\"secret\"")) ||
         holds(text, " PRIVATE KEY-----");
}

bool names_public_key(ByteView text) {
  return (holds(text, "\"xtr-public-key\"") && holds(text, "\"public\"")) ||
         holds(text, " PUBLIC KEY-----");
}

// A sequence that starts with the version 0 or 1.
bool starts_private_der(std::string_view file) {
  using namespace std::string_view_literals;
  if (file.size() < 8 || file[0] != '\x30') return false;
  const std::string_view version = file.substr(file[1] == '\x82'   ? 4
                                               : file[1] == '\x81' ? 3
                                                                   : 2,
                                               3);
  return version == "\x02\x01\x00"sv || version == "\x02\x01\x01"sv;
}

}  // namespace

KeyFile::KeyFile(const Document& document, groups::Registry& registry) {
  const Node root = document.expect({Kind::public_key, Kind::secret_key}).root();
  const PublicValue value = read_public_value(root);
  const GroupPtr group = groups::with_keys(read_group(document, registry), Status::invalid);
  if (document.kind() == Kind::secret_key && !root["secret"].is_object()) {
    public_key_ = secret_
                      .emplace<scheme::SecretKey>(
                          scheme::SecretKey::checked(group, root["secret"].hex(), value))
                      .public_key();
  } else {
    if (document.kind() == Kind::secret_key) {
      secret_ = read_sealed(root["secret"], *group);
      scheme::SecretKey::check_complete(*group, value);
    }
    public_key_ = scheme::PublicKey::checked(group, value);
  }
  if (const std::optional<Node> stated = root.find("fingerprint")) {
    stated->validate(stated->hex() == copy_of(public_key_->fingerprint()),
                     "it is not that of this key");
  }
}

scheme::SecretKey KeyFile::unlock(const PassphraseSource& passphrase) const {
  if (!is_protected()) return std::get<scheme::SecretKey>(secret_);
  return scheme::open_secret(public_key(), std::get<scheme::SealedSecret>(secret_), passphrase());
}

std::string write_public_key(const scheme::PublicKey& key) {
  return dump(public_members(Kind::public_key, key), Layout::indented);
}

Bytes write_secret_key(const scheme::SecretKey& key, const std::optional<Bytes>& passphrase,
                       Layout layout) {
  nlohmann::ordered_json file = public_members(Kind::secret_key, key.public_key());
  if (passphrase) {
    const scheme::SealedSecret secret = scheme::seal_secret(key, *passphrase);
    file["secret"] = {{"kdf", "scrypt"},
                      {"log_n", secret.log_n},
                      {"salt", to_hex(secret.salt)},
                      {"sealed", to_hex(secret.sealed)}};
    return copy_of(as_bytes(dump(file, layout)));
  }
  // The digits go in afterwards, between the last two quotes, so that the writer never sees them.
  file["secret"] = "";
  const std::string frame = dump(file, layout);
  const std::size_t gap = frame.rfind('"');
  Bytes text = copy_of(as_bytes(frame).first(gap));
  append_hex(text, key.to_bytes());
  append(text, as_bytes(frame).subspan(gap));
  return text;
}

bool resembles_secret_key(ByteView file) {
  return names_secret_key(without_nuls(file)) || starts_private_der(as_text(file));
}

bool resembles_key(ByteView file) {
  const Bytes text = without_nuls(file);
  return names_secret_key(text) || names_public_key(text) || starts_private_der(as_text(file));
}

}  // namespace xtr::format
