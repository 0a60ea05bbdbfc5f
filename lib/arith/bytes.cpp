#include "arith/bytes.hpp"

namespace xtr {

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
