// To and from the files of OpenSSL and Crypto++.
#pragma once

#include "format/key_file.hpp"

namespace xtr::format {

constexpr std::size_t kMaxImportSize = std::size_t{64} << 10;

// A group, with a public key in it or not, and with that key's secret or not.
struct Exchanged {
  KeyGroupPtr group;
  std::optional<scheme::PublicKey> public_key = {};
  std::optional<scheme::SecretKey> secret_key = {};
};

// Reads PEM, DER, or DER as hex text, and validates what it finds.
Exchanged import_foreign(ByteView file, groups::Registry& registry,
                         const PassphraseSource& passphrase);

// The algorithm that a modp key is labelled with.
enum class ModpUse { dh, dsa };

struct Exported {
  Bytes bytes;
  bool binary;
};

// PEM, or for an XTR group Crypto++'s DER. Fails with Status::invalid where neither has a form.
Exported export_foreign(const Exchanged& item, ModpUse use);

}  // namespace xtr::format
