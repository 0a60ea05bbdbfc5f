// The constant-time test. Secrets are marked as uninitialised memory, so that valgrind or
// MemorySanitizer reports each branch and each address that depends on one.
#pragma once

#include "core/group.hpp"
#include "support/registry.hpp"

namespace xtr::test {

// Runs every constant-time method of the group on `count` secret exponents.
void raise_secrets(const Group& group, std::size_t count);

}  // namespace xtr::test
