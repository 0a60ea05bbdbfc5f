#include "format/armor.hpp"

#include "core/failure.hpp"
#include "format/base64.hpp"
#include "format/document.hpp"

namespace xtr::format {
namespace {

constexpr std::string_view kArmorEnd = "-----END XTR ENCRYPTED FILE-----";
constexpr std::size_t kBytesInLine = 48;

bool holds_begin(std::string_view text) { return text.find(kArmorBegin) != std::string_view::npos; }
bool holds_end(std::string_view text) { return text.find(kArmorEnd) != std::string_view::npos; }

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
  sink_.write(as_bytes(kArmorEnd));
  sink_.write(as_bytes("\n"));
}

bool ArmorSource::begins_in(Reader& reader) {
  for (std::size_t size = 4096; size <= kMaxJsonSize; size *= 4) {
    if (holds_begin(as_text(reader.peek(size)))) return true;
  }
  return false;
}

ArmorSource::ArmorSource(Reader& reader) : lines_(reader) {
  for (std::size_t above = 0;;) {
    const std::optional<std::string_view> line = lines_.next_entry();
    validate(line.has_value(), "the armor's BEGIN line is not alone on its line");
    if (trimmed(line.value()) == kArmorBegin) return;
    validate(!holds_end(*line), "an encrypted file that has lost its BEGIN line comes first",
             "mend it, and give each a file of its own");
    above += line->size() + 1;
    validate(above <= kMaxLineSize, "too large: the limit for text above armor is 1 MiB");
  }
}

void ArmorSource::decode_line() {
  const std::optional<std::string_view> entry = lines_.next_entry();
  validate(entry.has_value(), "the armor is cut short: it has no END line");
  const std::string_view line = trimmed(entry.value());
  if (line == kArmorEnd) {
    validate(digits_.empty(), "the armor's base64 is cut short");
    while (const std::optional<std::string_view> below = lines_.next_entry()) {
      validate(!holds_begin(*below) && !holds_end(*below) && !starts_with_header(*below),
               "a second encrypted file follows the armor's END line",
               "give each a file of its own");
    }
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
