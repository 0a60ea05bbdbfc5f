#include "arith/bytes.hpp"

#include <array>

namespace xtr {

[[gnu::noinline]] void wipe_stack() {
  // The XTR ladder on lanes goes 35 KiB deep for the longest p.
  std::array<std::uint8_t, std::size_t{48} << 10> below;
  wipe(below);
}

void append(Bytes& to, ByteView more) {
  if (more.empty()) return;
  const std::size_t size = to.size();
  to.resize(size + more.size());
  std::memcpy(to.data() + size, more.data(), more.size());
}

Bytes copy_of(ByteView bytes) {
  Bytes copy;
  append(copy, bytes);
  return copy;
}

}  // namespace xtr
