#pragma once

#include <string>

#include "arith/bytes.hpp"

namespace xtr::app {

// Less a byte-order mark, and one final LF or CRLF.
Bytes read_passphrase_file(const std::string& path);

// From the controlling terminal, without echo. With none, fails at once, and the hint names
// `option` as the other way.
Bytes ask_passphrase(const std::string& question, std::string_view option);
// Asks twice.
Bytes ask_new_passphrase(std::string_view option);

}  // namespace xtr::app
