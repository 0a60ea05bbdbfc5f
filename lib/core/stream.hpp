// Streams of bytes, read once from start to end.
#pragma once

#include <optional>

#include "arith/bytes.hpp"

namespace xtr {

class Source {
 public:
  virtual ~Source() = default;
  // Fills the start of the buffer, and returns how much: 0 only at the end.
  virtual std::size_t read(ByteSpan buffer) = 0;
};

class Sink {
 public:
  virtual ~Sink() = default;
  virtual void write(ByteView bytes) = 0;
};

class MemorySource final : public Source {
 public:
  explicit MemorySource(ByteView bytes) : rest_(bytes) {}
  std::size_t read(ByteSpan buffer) override;

 private:
  ByteView rest_;
};

struct MemorySink final : Sink {
  void write(ByteView more) override { append(bytes, more); }
  Bytes bytes;
};

// Looks ahead in a Source. A view that it returns is valid until the next call that may read.
class Reader {
 public:
  explicit Reader(Source& source) : source_(source) {}

  // The next `size` bytes, or fewer at the end.
  ByteView peek(std::size_t size);
  // The same, and moves past them.
  ByteView take(std::size_t size);
  // Up to and with the next LF; if that is not within `size` bytes, the same as peek(size).
  ByteView peek_line(std::size_t size);
  // The rest. Fails with Status::invalid past the limit; `what` is such as "a JSON file".
  ByteView take_all(std::size_t limit, std::string_view what);

 private:
  ByteView held() const { return ByteView(buffer_).subspan(start_, end_ - start_); }
  bool read_more(std::size_t wanted);

  Source& source_;
  Bytes buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  bool ended_ = false;
};

// Such as "4 MiB", for the message about a limit.
std::string describe_size(std::size_t bytes);

}  // namespace xtr
