// What all our JSON files share: a type and a version.
#pragma once

#include "format/json.hpp"

namespace xtr::format {

constexpr Word kVersion = 1;
constexpr Word kPassphraseVersion = 2;  // Of a file that is encrypted under one, and no other.
constexpr std::string_view kArmorBegin = "-----BEGIN XTR ENCRYPTED FILE-----";

enum class Kind { group, public_key, secret_key, signature, encrypted, manifest };

std::string_view type_name(Kind kind);    // "xtr-public-key"
std::string_view description(Kind kind);  // "a public key"

// Whether the first line seems to be the header of an encrypted file.
bool starts_with_header(std::string_view text);
// Whether these are the first bytes of an encrypted file, binary or armored.
bool starts_encrypted_file(ByteView start);

// Whether these are the first bytes of a folder's manifest.
bool starts_manifest(ByteView start);

class Document {
 public:
  explicit Document(ByteView text);

  Kind kind() const { return kind_; }
  Node root() const { return json_.root(); }

  // Fails with Status::invalid, saying what it is instead. The first kind is the one to ask for.
  const Document& expect(std::initializer_list<Kind> kinds) const;

 private:
  Json json_;
  Kind kind_;
};

// An object with the type and the version.
nlohmann::ordered_json start_document(Kind kind);

}  // namespace xtr::format
