#pragma once

#include <string>

#include "arith/bytes.hpp"
#include "core/failure.hpp"

namespace xtr::app {

// Less a byte-order mark, and one final LF or CRLF.
Bytes read_passphrase_file(const std::string& path);

// Asks twice. `option` is the other way to give it.
Bytes ask_new_passphrase(std::string_view option);

// Adds to the hint how this passphrase may differ from one that looks the same.
Failure with_likely_cause_var(const Failure& wrong, ByteView passphrase);

}  // namespace xtr::app
