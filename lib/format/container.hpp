// The encrypted file: a line of JSON for the recipients or the passphrase, then the payload.
#pragma once

#include "core/failure.hpp"
#include "format/armor.hpp"
#include "scheme/elgamal.hpp"
#include "scheme/passphrase.hpp"

namespace xtr::format {

// Fails with Status::invalid unless it is from 1 to 1024.
void check_recipient_count(std::size_t count);

enum class Encoding { binary, armored };

void encrypt(std::span<const scheme::PublicKey> recipients, Reader& plaintext, Sink& sink,
             Encoding encoding = Encoding::binary);
void encrypt_with_passphrase(ByteView passphrase, Reader& plaintext, Sink& sink,
                             Encoding encoding = Encoding::binary,
                             std::size_t log_n = scheme::kDefaultLogN);

struct FileKey {
  Bytes bytes;
};

// An encrypted file in either encoding, of which the header has been read.
class EncryptedFile {
 public:
  explicit EncryptedFile(Reader& reader);

  Encoding encoding() const { return armor_ ? Encoding::armored : Encoding::binary; }
  // A file has either this, or envelopes.
  const std::optional<scheme::SealedSecret>& under_passphrase() const { return sealed_; }
  const std::vector<scheme::Envelope>& envelopes() const { return envelopes_; }
  bool is_for(const scheme::PublicKey& key) const { return find(key) != nullptr; }
  // The failure for keys of which none is_for.
  Failure wrong_key() const;

  // Fails with Status::refused if it is wrong, or if the file is for keys.
  FileKey unlock(ByteView passphrase) const;

  // Any of these reads the rest.
  void decrypt(const FileKey& key, Sink& sink);
  void decrypt(const scheme::SecretKey& key, Sink& sink);
  std::uint64_t plaintext_size();

 private:
  void read_header();
  const scheme::Envelope* find(const scheme::PublicKey& key) const;

  std::optional<ArmorSource> armor_;
  std::optional<Reader> decoded_;
  Reader* reader_;
  Bytes header_;
  std::vector<scheme::Envelope> envelopes_;
  std::optional<scheme::SealedSecret> sealed_;
};

}  // namespace xtr::format
