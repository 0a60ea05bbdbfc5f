#include "format/key_file.hpp"

#include <nlohmann/json.hpp>

#include "core/aead.hpp"
#include "core/hex.hpp"
#include "format/group_file.hpp"
#include "format/key_line.hpp"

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

void check_fingerprint(const Node& root, ByteView key_id) {
  if (const std::optional<Node> stated = root.find("fingerprint")) {
    stated->validate(stated->hex() == copy_of(scheme::fingerprint_of(key_id)),
                     "it is not that of this key");
  }
}

std::string read_comment(const Node& root) {
  const std::optional<Node> node = root.find("comment");
  const std::string text = node ? node->text() : "";
  return in_member("comment", [&] { return checked_comment(text); });
}

nlohmann::ordered_json public_members(Kind kind, const scheme::PublicKey& key) {
  const PublicValue& value = key.whole_value_var();
  nlohmann::ordered_json file = start_document(kind);
  file["group"] = group_member(key.group()->spec());
  file["fingerprint"] = to_hex(key.fingerprint());
  if (!key.comment().empty()) file["comment"] = key.comment();
  file["public"] = to_hex(value.element);
  if (!value.next.empty()) file["public_next"] = to_hex(value.next);
  return file;
}

}  // namespace

scheme::SealedSecret read_sealed(const Node& node, const std::string& member, std::size_t size) {
  node["kdf"].validate(node["kdf"].text() == "scrypt", "not scrypt");
  const Word log_n = node["log_n"].count();
  node["log_n"].validate(log_n >= scheme::kMinLogN && log_n <= scheme::kMaxLogN,
                         "not from 10 to 20");
  return {log_n, node["salt"].hex(scheme::kSaltSize), node[member].hex(size)};
}

nlohmann::ordered_json sealed_members(const scheme::SealedSecret& secret,
                                      const std::string& member) {
  return {{"kdf", "scrypt"},
          {"log_n", secret.log_n},
          {"salt", to_hex(secret.salt)},
          {member, to_hex(secret.sealed)}};
}

scheme::UncheckedKey read_public_members(const Document& document, const KeyGroupPtr& group,
                                         ByteView group_id) {
  const Node root = document.root();
  PublicValue value = read_public_value(root);
  Bytes id = scheme::key_id(group_id, value.element);
  try {
    check_fingerprint(root, id);
  } catch (const Failure&) {
    group->check_public(value);  // A damaged element is the likelier cause, and the one to name.
    throw;
  }
  return {group, std::move(id), std::move(value), std::nullopt, read_comment(root)};
}

KeyFile::KeyFile(const Document& document, groups::Registry& registry)
    : KeyFile(document,
              groups::with_keys(
                  read_group(document.expect({Kind::public_key, Kind::secret_key}), registry),
                  Status::invalid)) {}

KeyFile::KeyFile(const Document& document, const KeyGroupPtr& group) {
  const Node root = document.root();
  if (document.kind() == Kind::secret_key && !root["secret"].is_object()) {
    const scheme::SecretKey key =
        scheme::SecretKey::checked(group, root["secret"].hex(), read_public_value(root));
    check_fingerprint(root, key.public_key().id());
    public_key_ =
        secret_.emplace<scheme::SecretKey>(key.with_comment(read_comment(root))).public_key();
    return;
  }
  scheme::UncheckedKey key = read_public_members(document, group, group_id(group->spec()));
  if (document.kind() == Kind::secret_key) {
    secret_ = read_sealed(root["secret"], "sealed", group->scalars()->bytes() + Aead::kTagSize);
    scheme::SecretKey::check_complete(*group, key.value);
  }
  public_key_ = scheme::PublicKey::checked(std::move(key));
}

scheme::SecretKey KeyFile::unlock(const PassphraseSource& passphrase) const {
  if (!is_protected()) return std::get<scheme::SecretKey>(secret_);
  return scheme::open_secret(public_key(), std::get<scheme::SealedSecret>(secret_), passphrase());
}

std::string write_public_key(const scheme::PublicKey& key, Layout layout) {
  return dump(public_members(Kind::public_key, key), layout);
}

Bytes write_secret_key(const scheme::SecretKey& key, const std::optional<Bytes>& passphrase,
                       Layout layout) {
  nlohmann::ordered_json file = public_members(Kind::secret_key, key.public_key());
  if (passphrase) {
    file["secret"] = sealed_members(scheme::seal_secret(key, *passphrase), "sealed");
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
