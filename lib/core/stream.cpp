#include "core/stream.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace xtr {

std::size_t MemorySource::read(ByteSpan buffer) {
  const std::size_t size = std::min(buffer.size(), rest_.size());
  std::copy_n(rest_.begin(), size, buffer.begin());
  rest_ = rest_.subspan(size);
  return size;
}

// The buffer starts small, for a key file, and grows each time that reads fill it. It stops at
// what is wanted, so that a stream of equal chunks is hardly copied.
bool Reader::read_more(std::size_t wanted) {
  constexpr std::size_t kFirstSize = 2048;
  constexpr std::size_t kGoodSize = std::size_t{64} << 10;
  if (ended_) return false;
  if (end_ == buffer_.size()) {
    if (start_ > 0) std::memmove(buffer_.data(), held().data(), held().size());
    end_ -= std::exchange(start_, 0);
    if (end_ == buffer_.size() || buffer_.size() < kGoodSize) {
      buffer_.resize(std::clamp(4 * buffer_.size(), kFirstSize, std::max(wanted, kGoodSize)));
    }
  }
  const std::size_t size = source_.read(ByteSpan(buffer_).subspan(end_));
  end_ += size;
  ended_ = size == 0;
  return !ended_;
}

ByteView Reader::peek(std::size_t size) {
  while (held().size() < size && read_more(size)) {
  }
  return held().first(std::min(size, held().size()));
}

ByteView Reader::take(std::size_t size) {
  const ByteView bytes = peek(size);
  start_ += bytes.size();
  return bytes;
}

ByteView Reader::peek_line(std::size_t size) {
  std::size_t searched = 0;
  do {
    const std::size_t end = as_text(held()).substr(0, size).find('\n', searched);
    if (end != std::string_view::npos) return held().first(end + 1);
    searched = held().size();
  } while (searched < size && read_more(size));
  return peek(size);
}

ByteView Reader::take_all(std::size_t limit, std::string_view what) {
  const ByteView all = take(limit + 1);
  validate(all.size() <= limit,
           "too large: the limit for " + std::string(what) + " is " + describe_size(limit));
  return all;
}

std::string describe_size(std::size_t bytes) {
  if (bytes % (1U << 20) == 0) return std::to_string(bytes >> 20) + " MiB";
  if (bytes % (1U << 10) == 0) return std::to_string(bytes >> 10) + " KiB";
  return std::to_string(bytes) + " bytes";
}

}  // namespace xtr
