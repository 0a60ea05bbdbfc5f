#pragma once

#include <array>
#include <initializer_list>

#include "core/stream.hpp"

namespace xtr {

// H: `size` bytes of SHAKE256 over "xtr1/" + label and the parts, each after its length.
Bytes hash(std::string_view label, std::size_t size, std::initializer_list<ByteView> parts);

// The form of H's lengths, and of the counters that are hashed.
std::array<std::uint8_t, 4> four_bytes(std::size_t value);

using Digest = std::array<std::uint8_t, 32>;

Digest sha256(ByteView message);
Digest sha256(Source& message);

}  // namespace xtr
