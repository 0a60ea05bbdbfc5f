// The standard streams as a Source and a Sink. Trouble is Status::io.
#pragma once

#include <ios>

#include "core/stream.hpp"

namespace xtr {

// While this lives, a stream reports through its state alone. Else a normal end could throw.
class Unthrowing {
 public:
  explicit Unthrowing(std::ios& stream);
  Unthrowing(const Unthrowing&) = delete;
  Unthrowing& operator=(const Unthrowing&) = delete;
  ~Unthrowing();

 private:
  std::ios& stream_;
  std::ios::iostate mask_;
};

class StreamSource final : public Source {
 public:
  explicit StreamSource(std::istream& in);
  std::size_t read(ByteSpan buffer) override;

 private:
  std::istream& in_;
  Unthrowing quiet_;
};

class StreamSink final : public Sink {
 public:
  explicit StreamSink(std::ostream& out);
  void write(ByteView bytes) override;

 private:
  std::ostream& out_;
  Unthrowing quiet_;
};

}  // namespace xtr
