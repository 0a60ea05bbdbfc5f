// Keys, signatures and encrypted files in memory.
#pragma once

#include "format/container.hpp"
#include "format/key_file.hpp"
#include "scheme/signature.hpp"

namespace xtr::test {

format::KeyFile read_key(std::string_view text, CpuPaths paths = usable_cpu_paths());
scheme::SecretKey read_secret_key(std::string_view text, CpuPaths paths = usable_cpu_paths());
// The file of "alice" or "bob" in schemes.json.
std::string known_key(const std::string& group, const std::string& owner);

scheme::Signature read_signature(std::string_view text);
std::string text_of(const scheme::Signature& signature);
// The claim that the signature, of either kind, is of this message.
scheme::Claim claim_of(const scheme::Signature& signature, ByteView message);

Bytes encrypted(std::span<const scheme::PublicKey> recipients, ByteView message,
                format::Encoding encoding = format::Encoding::binary);
Bytes decrypted(const scheme::SecretKey& key, ByteView file);

// Byte i is i mod 251.
Bytes pattern(std::size_t size);

// The status with which the action fails, or 0.
int status_of(const std::function<void()>& action);

}  // namespace xtr::test
