// One target for each reader. It may fail only with a Failure, and what it accepts must survive
// being written and read again.
#pragma once

#include "arith/bytes.hpp"

namespace xtr::test {

// `target` is the name of a folder of the corpus. Returns whether the input was accepted.
bool fuzz(std::string_view target, ByteView input);

}  // namespace xtr::test
