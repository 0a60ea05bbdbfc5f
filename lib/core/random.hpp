#pragma once

#include "arith/bytes.hpp"

namespace xtr {

// Secret bytes from the kernel's generator, which has no start-up cost and no state to fork.
Bytes random_bytes(std::size_t size);

}  // namespace xtr
