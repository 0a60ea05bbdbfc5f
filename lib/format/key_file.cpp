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

scheme::SealedSecret read_sealed(const Node& node, const KeyGroup& group) {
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

}  // namespace

KeyFile::KeyFile(const Document& document, groups::Registry& registry) {
  const Node root = document.expect({Kind::public_key, Kind::secret_key}).root();
  const PublicValue value = read_public_value(root);
  const KeyGroupPtr group = groups::with_keys(read_group(document, registry), Status::invalid);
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

}  // namespace xtr::format
