// What follows the header of an encrypted file: a tag of the header, then sealed chunks.
#pragma once

#include "core/stream.hpp"

namespace xtr::scheme {

void seal_payload(ByteView file_key, ByteView header, Reader& plaintext, Sink& sink);

// Writes only chunks that have authenticated. Fails with Status::refused.
void open_payload(ByteView file_key, ByteView header, Reader& payload, Sink& sink);

// The size of the plaintext, with no key. Fails with Status::refused if no payload is that long.
std::uint64_t measure_payload(Reader& payload);

}  // namespace xtr::scheme
