#pragma once

#include <functional>
#include <variant>

#include "format/document.hpp"
#include "groups/registry.hpp"
#include "scheme/passphrase.hpp"

namespace xtr::format {

// Is called only if a passphrase turns out to be needed.
using PassphraseSource = std::function<Bytes()>;

// A public or secret key file, checked as far as is possible with no passphrase.
class KeyFile {
 public:
  KeyFile(const Document& document, groups::Registry& registry);
  // `group` is the one that the document names.
  KeyFile(const Document& document, const KeyGroupPtr& group);
  explicit KeyFile(scheme::PublicKey key) : public_key_(std::move(key)) {}

  Kind kind() const { return secret_.index() == 0 ? Kind::public_key : Kind::secret_key; }
  const scheme::PublicKey& public_key() const { return *public_key_; }
  bool is_protected() const { return std::holds_alternative<scheme::SealedSecret>(secret_); }

  // For a document of Kind::secret_key.
  scheme::SecretKey unlock(const PassphraseSource& passphrase) const;

 private:
  std::optional<scheme::PublicKey> public_key_;
  std::variant<std::monostate, scheme::SecretKey, scheme::SealedSecret> secret_;
};

// The public half of a key file, with its comment and its fingerprint checked.
scheme::UncheckedKey read_public_members(const Document& document, const KeyGroupPtr& group,
                                         ByteView group_id);

// scrypt's members, and the sealed bytes under the name `member`.
scheme::SealedSecret read_sealed(const Node& node, const std::string& member, std::size_t size);
nlohmann::ordered_json sealed_members(const scheme::SealedSecret& secret,
                                      const std::string& member);

std::string write_public_key(const scheme::PublicKey& key, Layout layout = Layout::indented);
// Protected, if there is a passphrase.
Bytes write_secret_key(const scheme::SecretKey& key, const std::optional<Bytes>& passphrase = {},
                       Layout layout = Layout::indented);

constexpr std::size_t kLargerThanAnyKey = std::size_t{64} << 10;

// Whether the bytes seem to hold a key, whole or damaged, encrypted or not: ours, any form that
// OpenSSL writes, or the text of another common tool, in UTF-8 or UTF-16.
bool resembles_secret_key(ByteView file);
bool resembles_key(ByteView file);

}  // namespace xtr::format
