// Buffers that wipe themselves. Every Bytes and Words does, so no caller has to decide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace xtr {

inline void wipe(void* data, std::size_t size) {
  std::memset(data, 0, size);
  asm volatile("" : : "r"(data) : "memory");  // The zeros count as read, so they are written.
}

template <class T>
void wipe(T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  wipe(&value, sizeof value);
}

// Overwrites the stack below the caller, where finished arithmetic left its temporaries. For the
// longest p, the XTR ladder on lanes goes 35 KiB deep.
template <std::size_t kKibibytes = 48>
[[gnu::noinline]] void wipe_stack() {
  std::uint8_t below[kKibibytes << 10];
  wipe(below);
}

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  constexpr WipingAllocator(const WipingAllocator<U>& /*other*/) noexcept {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* data, std::size_t count) noexcept {
    wipe(data, count * sizeof(T));
    std::allocator<T>().deallocate(data, count);
  }
  bool operator==(const WipingAllocator&) const = default;
};

template <class T>
using WipedVector = std::vector<T, WipingAllocator<T>>;

using Bytes = WipedVector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using ByteSpan = std::span<std::uint8_t>;

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void append(Bytes& to, ByteView more);
inline void append(Bytes& to, std::string_view more) { append(to, as_bytes(more)); }
Bytes copy_of(ByteView bytes);

constexpr std::size_t ceil_div(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

}  // namespace xtr
