#include "format/signature_file.hpp"

#include "core/hex.hpp"

namespace xtr::format {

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

// Written directly: nothing in it needs escaping, and batches write millions.
void append_signature(Bytes& text, const scheme::Signature& signature) {
  append(text, R"({"type":"xtr-signature","version":1,"key":")");
  append_hex(text, signature.key);
  append(text, signature.recoverable ? R"(","recoverable":true,"e":")"
                                     : R"(","recoverable":false,"e":")");
  append_hex(text, signature.e);
  append(text, R"(","s":")");
  append_hex(text, signature.s);
  append(text, "\"}\n");
}

scheme::Fingerprint read_fingerprint(const Node& node) {
  scheme::Fingerprint fingerprint{};
  std::copy_n(node.hex(fingerprint.size()).begin(), fingerprint.size(), fingerprint.begin());
  return fingerprint;
}

}  // namespace xtr::format
