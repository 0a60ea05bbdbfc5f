// Base64, for public bytes.
#pragma once

#include <optional>

#include "arith/bytes.hpp"

namespace xtr::format {

void append_base64(Bytes& text, ByteView bytes);
// Replaces `bytes`. Accepts only the text that they encode to.
bool decode_base64(Bytes& bytes, std::string_view digits);

// The same with - and _ for + and /, and no padding.
std::string to_base64url(ByteView bytes);
std::optional<Bytes> from_base64url(std::string_view digits);

}  // namespace xtr::format
