// The standard streams as a Source and a Sink. Trouble is Status::io.
#pragma once

#include <ios>

#include "core/stream.hpp"

namespace xtr {

// While this lives, a stream reports through its state alone. Else a normal end could throw.
class ExceptionsOff {
 public:
  explicit ExceptionsOff(std::ios& stream);
  ExceptionsOff(const ExceptionsOff&) = delete;
  ExceptionsOff& operator=(const ExceptionsOff&) = delete;
  ~ExceptionsOff();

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
  ExceptionsOff quiet_;
};

class StreamSink final : public Sink {
 public:
  explicit StreamSink(std::ostream& out);
  void write(ByteView bytes) override;

 private:
  std::ostream& out_;
  ExceptionsOff quiet_;
};

}  // namespace xtr
