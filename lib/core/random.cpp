#include "core/random.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "arith/mask.hpp"

namespace xtr {

Bytes random_bytes(std::size_t size) {
  constexpr std::size_t kMostAtOnce = 256;
  Bytes bytes(size);
  for (std::size_t done = 0; done < size; done += kMostAtOnce) {
    if (getentropy(&bytes[done], std::min(kMostAtOnce, size - done)) != 0) {
      throw std::system_error(errno, std::generic_category(), "no random bytes");
    }
  }
  classify(bytes);
  return bytes;
}

}  // namespace xtr
