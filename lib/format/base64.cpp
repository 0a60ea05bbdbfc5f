#include "format/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace xtr::format {
namespace {

// Takes each alphabet to the other.
char swapped(char digit) {
  return digit == '+' ? '-' : digit == '-' ? '+' : digit == '/' ? '_' : digit == '_' ? '/' : digit;
}

}  // namespace

void append_base64(Bytes& text, ByteView bytes) {
  const std::size_t start = text.size();
  text.resize(start + 4 * ceil_div(bytes.size(), 3) + 1);
  EVP_EncodeBlock(&text[start], bytes.data(), static_cast<int>(bytes.size()));
  text.pop_back();  // Its NUL.
}

// libcrypto's decoder is lenient, so only text that the bytes encode to is accepted.
bool decode_base64(Bytes& bytes, std::string_view digits) {
  bytes.resize(digits.size() / 4 * 3);
  if (EVP_DecodeBlock(bytes.data(), as_bytes(digits).data(), static_cast<int>(digits.size())) < 0) {
    return false;
  }
  bytes.resize(bytes.size() - (digits.ends_with('=') ? 1 : 0) - (digits.ends_with("==") ? 1 : 0));
  Bytes again;
  append_base64(again, bytes);
  return as_text(again) == digits;
}

std::string to_base64url(ByteView bytes) {
  Bytes text;
  append_base64(text, bytes);
  std::string digits(as_text(text).substr(0, as_text(text).find('=')));
  std::ranges::transform(digits, digits.begin(), swapped);
  return digits;
}

std::optional<Bytes> from_base64url(std::string_view digits) {
  std::string padded(4 * ceil_div(digits.size(), 4), '=');
  std::ranges::transform(digits, padded.begin(), swapped);
  Bytes bytes;
  if (digits.ends_with('=') || !decode_base64(bytes, padded)) return std::nullopt;
  return bytes;
}

}  // namespace xtr::format
