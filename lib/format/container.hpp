// The encrypted file: a line of JSON that lists the recipients, then the payload.
#pragma once

#include "core/failure.hpp"
#include "format/armor.hpp"
#include "scheme/elgamal.hpp"

namespace xtr::format {

// Fails with Status::invalid unless it is from 1 to 1024.
void check_recipient_count(std::size_t count);

enum class Encoding { binary, armored };

void encrypt(std::span<const scheme::PublicKey> recipients, Reader& plaintext, Sink& sink,
             Encoding encoding = Encoding::binary);

// An encrypted file in either encoding, of which the header has been read.
class EncryptedFile {
 public:
  explicit EncryptedFile(Reader& reader);

  Encoding encoding() const { return armor_ ? Encoding::armored : Encoding::binary; }
  const std::vector<scheme::Envelope>& envelopes() const { return envelopes_; }
  bool is_for(const scheme::PublicKey& key) const { return find(key) != nullptr; }
  // The failure for keys of which none is_for.
  Failure wrong_key() const;

  // Either of these reads the rest.
  void decrypt(const scheme::SecretKey& key, Sink& sink);
  std::uint64_t plaintext_size();

 private:
  const scheme::Envelope* find(const scheme::PublicKey& key) const;

  std::optional<ArmorSource> armor_;
  std::optional<Reader> decoded_;
  Reader* reader_;
  Bytes header_;
  std::vector<scheme::Envelope> envelopes_;
};

}  // namespace xtr::format
