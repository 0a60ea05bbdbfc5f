#pragma once

#include <openssl/types.h>

#include <array>
#include <initializer_list>

#include "arith/bytes.hpp"

namespace xtr {

// H: `size` bytes of SHAKE256 over "xtr1/" + label and the parts, each after its length.
Bytes hash(std::string_view label, std::size_t size, std::initializer_list<ByteView> parts);

// The form of H's lengths, and of the counters that are hashed.
std::array<std::uint8_t, 4> four_bytes(std::size_t value);

using Digest = std::array<std::uint8_t, 32>;

class Sha256 {
 public:
  Sha256();
  void update(ByteView bytes);
  // Also starts the next message.
  Digest finish();

 private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_;
};

}  // namespace xtr
