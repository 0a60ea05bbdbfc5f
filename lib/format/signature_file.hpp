#pragma once

#include "format/document.hpp"
#include "scheme/signature.hpp"

namespace xtr::format {

scheme::Signature read_signature(const Document& document);
// The same, and it must be of this kind.
scheme::Signature read_signature(const Document& document, bool recoverable);

// One line, with its newline.
void append_signature(Bytes& text, const scheme::Signature& signature);

scheme::Fingerprint read_fingerprint(const Node& node);

}  // namespace xtr::format
