#include "format/armor.hpp"

#include <openssl/evp.h>

#include "core/failure.hpp"
#include "format/document.hpp"

namespace xtr::format {
namespace {

constexpr std::string_view kArmorEnd = "-----END XTR ENCRYPTED FILE-----";
constexpr std::size_t kBytesInLine = 48;

void append_base64(Bytes& text, ByteView bytes) {
  const std::size_t start = text.size();
  text.resize(start + 4 * ceil_div(bytes.size(), 3) + 1);
  EVP_EncodeBlock(&text[start], bytes.data(), static_cast<int>(bytes.size()));
  text.pop_back();  // Its NUL.
}

// libcrypto's decoder is lenient, so only text that the bytes encode to is accepted.
bool decode_base64(Bytes& bytes, std::string_view digits) {
  bytes.resize(digits.size() / 4 * 3);
  if (EVP_DecodeBlock(bytes.data(), as_bytes(digits).data(), static_cast<int>(digits.size())) < 0) {
    return false;
  }
  bytes.resize(bytes.size() - (digits.ends_with('=') ? 1 : 0) - (digits.ends_with("==") ? 1 : 0));
  Bytes again;
  append_base64(again, bytes);
  return as_text(again) == digits;
}

}  // namespace

ArmorSink::ArmorSink(Sink& sink) : sink_(sink) {
  append(text_, kArmorBegin);
  text_.push_back('\n');
}

void ArmorSink::flush(std::size_t size) {
  for (std::size_t done = 0; done < size; done += kBytesInLine) {
    append_base64(text_, ByteView(pending_).subspan(done, std::min(kBytesInLine, size - done)));
    text_.push_back('\n');
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(size));
  sink_.write(text_);
  text_.clear();
}

void ArmorSink::write(ByteView bytes) {
  append(pending_, bytes);
  flush(pending_.size() / kBytesInLine * kBytesInLine);
}

void ArmorSink::finish() {
  flush(pending_.size());
  sink_.write(as_bytes(std::string(kArmorEnd) + "\n"));
}

ArmorSource::ArmorSource(Reader& reader) : lines_(reader) {
  validate(trimmed(lines_.next_entry().value_or("")) == kArmorBegin,
           "the armor's BEGIN line is not alone on its line");
}

void ArmorSource::decode_line() {
  const std::optional<std::string_view> entry = lines_.next_entry();
  validate(entry.has_value(), "the armor is cut short: it has no END line");
  const std::string_view line = trimmed(entry.value());
  if (line == kArmorEnd) {
    validate(digits_.empty(), "the armor's base64 is cut short");
    validate(!lines_.next_entry(), "something follows the armor's END line");
    ended_ = true;
    return;
  }
  digits_ += line;
  const std::string_view whole = std::string_view(digits_).substr(0, digits_.size() / 4 * 4);
  if (padded_ || !decode_base64(decoded_, whole)) {
    throw Failure(Status::invalid, lines_.place() + ": the armor is not base64");
  }
  padded_ = whole.ends_with('=');
  digits_.erase(0, whole.size());
  unread_ = MemorySource(decoded_);
}

std::size_t ArmorSource::read(ByteSpan buffer) {
  while (true) {
    const std::size_t size = unread_.read(buffer);
    if (size > 0 || ended_) return size;
    decode_line();
  }
}

}  // namespace xtr::format
