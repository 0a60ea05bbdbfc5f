#pragma once

#include "format/document.hpp"
#include "scheme/signature.hpp"

namespace xtr::format {

scheme::Signature read_signature(const Document& document);
// The same, and it must be of this kind.
scheme::Signature read_signature(const Document& document, bool recoverable);

// From its text, and far quicker if that is as append_signature writes a detached one.
scheme::Signature parse_signature(std::string_view text);

// One line, with its newline.
void append_signature(Bytes& text, const scheme::Signature& signature);

scheme::Fingerprint read_fingerprint(const Node& node);

}  // namespace xtr::format
