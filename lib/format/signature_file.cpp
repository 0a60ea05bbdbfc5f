#include "format/signature_file.hpp"

#include "core/hex.hpp"
#include "format/text.hpp"

namespace xtr::format {
namespace {

constexpr std::string_view kBeforeKey = R"({"type":"xtr-signature","version":1,"key":")";
constexpr std::string_view kBeforeDetachedE = R"(","recoverable":false,"e":")";
constexpr std::string_view kBeforeRecoverableE = R"(","recoverable":true,"e":")";
constexpr std::string_view kBeforeS = R"(","s":")";
constexpr std::string_view kEnd = R"("})";

// Moves past `before` and the hex after it. Empty if the text is otherwise.
Bytes take_hex(std::string_view& text, std::string_view before) {
  return from_hex(take_string(text, before).value_or("")).value_or(Bytes());
}

}  // namespace

scheme::Signature read_signature(const Document& document) {
  const Node root = document.expect({Kind::signature}).root();
  scheme::Signature signature;
  signature.key = read_fingerprint(root["key"]);
  signature.recoverable = root["recoverable"].boolean();
  const Node e = root["e"];
  signature.e = signature.recoverable ? e.hex() : e.hex(scheme::kRedundancySize);
  e.validate(signature.e.size() >= scheme::kRedundancySize, "it is shorter than 32 bytes");
  e.validate(signature.e.size() <= scheme::kRedundancySize + scheme::kMaxRecoverableSize,
             "too large: the limit for a recoverable message is 1 MiB");
  const Node s = root["s"];
  signature.s = s.hex();
  s.validate(!signature.s.empty() && signature.s.size() <= kMaxOrderBits / 8,
             "the length is not from 1 to 128 bytes");
  return signature;
}

scheme::Signature read_signature(const Document& document, bool recoverable) {
  scheme::Signature signature = read_signature(document);
  scheme::check_kind(signature, recoverable);
  return signature;
}

scheme::Signature parse_signature(std::string_view text) {
  std::string_view rest = trimmed(text);
  const Bytes key = take_hex(rest, kBeforeKey);
  scheme::Signature signature = {.e = take_hex(rest, kBeforeDetachedE),
                                 .s = take_hex(rest, kBeforeS)};
  if (rest != kEnd || key.size() != signature.key.size() ||
      signature.e.size() != scheme::kRedundancySize || signature.s.empty() ||
      signature.s.size() > kMaxOrderBits / 8) {
    return read_signature(Document(as_bytes(text)));
  }
  std::ranges::copy(key, signature.key.begin());
  return signature;
}

// Written directly: nothing in it needs escaping, and batches write millions.
void append_signature(Bytes& text, const scheme::Signature& signature) {
  append(text, kBeforeKey);
  append_hex(text, signature.key);
  append(text, signature.recoverable ? kBeforeRecoverableE : kBeforeDetachedE);
  append_hex(text, signature.e);
  append(text, kBeforeS);
  append_hex(text, signature.s);
  append(text, kEnd);
  text.push_back('\n');
}

scheme::Fingerprint read_fingerprint(const Node& node) {
  scheme::Fingerprint fingerprint{};
  std::copy_n(node.hex(fingerprint.size()).begin(), fingerprint.size(), fingerprint.begin());
  return fingerprint;
}

}  // namespace xtr::format
