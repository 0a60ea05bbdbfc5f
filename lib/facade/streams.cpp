#include "facade/streams.hpp"

#include <cstdio>
#include <iostream>

#include "core/failure.hpp"

namespace xtr {
namespace {

void require(bool good, const char* otherwise) {
  if (!good) throw Failure(Status::io, otherwise);
}

}  // namespace

Unthrowing::Unthrowing(std::ios& stream) : stream_(stream), mask_(stream.exceptions()) {
  stream.exceptions(std::ios::goodbit);
}

Unthrowing::~Unthrowing() {
  try {
    stream_.exceptions(mask_);
  } catch (const std::exception&) {
    return;  // The mask is back. It threw for a state that has been dealt with.
  }
}

// A file that did not open must not pass for an empty one.
StreamSource::StreamSource(std::istream& in) : in_(in), quiet_(in) {
  require(!in.fail(), "cannot read the input");
}

std::size_t StreamSource::read(ByteSpan buffer) {
  in_.read(reinterpret_cast<char*>(buffer.data()), static_cast<std::streamsize>(buffer.size()));
  // std::cin reads through stdio, and takes an error there for the end.
  const bool stdio_failed = in_.eof() && in_.rdbuf() == std::cin.rdbuf() && std::ferror(stdin) != 0;
  require(!in_.bad() && !stdio_failed, "cannot read the input");
  return in_.gcount();
}

StreamSink::StreamSink(std::ostream& out) : out_(out), quiet_(out) {
  require(!out.fail(), "cannot write the output");
}

void StreamSink::write(ByteView bytes) {
  out_.write(as_text(bytes).data(), static_cast<std::streamsize>(bytes.size()));
  require(!out_.flush().fail(), "cannot write the output");
}

}  // namespace xtr
