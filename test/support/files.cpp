#include "support/files.hpp"

#include <nlohmann/json.hpp>

#include "format/signature_file.hpp"
#include "support/vectors.hpp"

namespace xtr::test {

format::KeyFile read_key(std::string_view text, CpuPaths paths) {
  groups::Registry registry(paths);
  return {format::Document(as_bytes(text)), registry};
}

scheme::SecretKey read_secret_key(std::string_view text, CpuPaths paths) {
  return read_key(text, paths).unlock([] { return copy_of(as_bytes("correct horse")); });
}

std::string known_key(const std::string& group, const std::string& owner) {
  return vectors("schemes.json").at(group).at(owner).dump();
}

scheme::Signature read_signature(std::string_view text) {
  return format::read_signature(format::Document(as_bytes(text)));
}

std::string text_of(const scheme::Signature& signature) {
  Bytes text;
  format::append_signature(text, signature);
  return std::string(as_text(text));
}

scheme::Claim claim_of(const scheme::Signature& signature, ByteView message) {
  return {signature, signature.recoverable ? std::nullopt : std::optional(sha256(message))};
}

Bytes encrypted(std::span<const scheme::PublicKey> recipients, ByteView message,
                format::Encoding encoding) {
  MemorySource source(message);
  Reader reader(source);
  MemorySink sink;
  format::encrypt(recipients, reader, sink, encoding);
  return sink.bytes;
}

Bytes decrypted(const scheme::SecretKey& key, ByteView file) {
  MemorySource source(file);
  Reader reader(source);
  MemorySink sink;
  format::EncryptedFile(reader).decrypt(key, sink);
  return sink.bytes;
}

Bytes pattern(std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(i % 251);
  return bytes;
}

int status_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Failure& failure) {
    return static_cast<int>(failure.status());
  }
  return 0;
}

}  // namespace xtr::test
