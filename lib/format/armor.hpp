// Base64 in lines of 64, between a BEGIN and an END line. Both directions stream.
#pragma once

#include "format/text.hpp"

namespace xtr::format {

class ArmorSink final : public Sink {
 public:
  explicit ArmorSink(Sink& sink);
  void write(ByteView bytes) override;
  void finish();

 private:
  void flush(std::size_t size);

  Sink& sink_;
  Bytes pending_;
  Bytes text_;
};

// Passes over text above and below the armor. Fails with Status::invalid, but only when the
// reading reaches the fault.
class ArmorSource final : public Source {
 public:
  // Whether a BEGIN line is within reach. It takes nothing from the reader.
  static bool begins_in(Reader& reader);

  explicit ArmorSource(Reader& reader);
  std::size_t read(ByteSpan buffer) override;

 private:
  void decode_line();

  Lines lines_;
  std::string digits_;  // Fewer than four, between lines.
  Bytes decoded_;
  MemorySource unread_{{}};
  bool padded_ = false;
  bool ended_ = false;
};

}  // namespace xtr::format
