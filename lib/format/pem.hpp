// The wrappings of OpenSSL's keys: PEM, and encryption under a passphrase.
#pragma once

#include "format/key_file.hpp"

namespace xtr::format {

struct PemBlock {
  std::string label;  // Such as "PRIVATE KEY".
  Bytes text;         // Laid out afresh, whatever became of its line breaks.
  std::string headers;
  Bytes der;
};

// A file may hold parameters, both halves of a key and certificates. This gives the most telling
// block, or nothing if the file is not PEM.
std::optional<PemBlock> read_pem(ByteView file);

// The DER of a key that is encrypted, in PKCS#8 or as its PEM headers say. Nothing if it is not.
std::optional<Bytes> decrypt_key(ByteView der, std::string headers,
                                 const PassphraseSource& passphrase);

}  // namespace xtr::format
