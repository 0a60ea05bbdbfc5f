#include "format/manifest.hpp"

#include <charconv>

#include "core/hex.hpp"
#include "core/running_hash.hpp"
#include "format/signature_file.hpp"

namespace xtr::format {
namespace {

// Lines have one layout and need no escapes of JSON's, so they are written and read directly.
constexpr std::string_view kHeader = R"({"type":"xtr-manifest","version":1})";
constexpr std::string_view kBeforePath = R"({"path":")";
constexpr std::string_view kBeforeKind = R"(","kind":")";
constexpr std::string_view kBeforeDigest = R"(","sha256":")";
constexpr std::string_view kBeforeTarget = R"(","target":")";
constexpr std::array<std::string_view, 4> kKinds = {"folder", "file", "executable", "link"};

void append_name(std::string& text, std::string_view name) {
  for (const std::uint8_t byte : as_bytes(name)) {
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '%') {
      text += static_cast<char>(byte);
    } else {
      text += "%" + to_hex({&byte, 1});
    }
  }
}

std::string name_from(std::string_view text) {
  std::string name;
  for (std::size_t at = 0; (at = text.find('%')) != std::string_view::npos;) {
    const std::string_view digits = text.substr(at + 1, 2);
    std::uint8_t byte = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
    name.append(text.substr(0, at)) += static_cast<char>(byte);
    text.remove_prefix(at + 1 + digits.size());
  }
  return name.append(text);
}

void append_entry(std::string& text, const Entry& entry) {
  append_name(text.append(kBeforePath), entry.path);
  text.append(kBeforeKind).append(kKinds.at(static_cast<std::size_t>(entry.kind)));
  if (entry.is_file()) text.append(kBeforeDigest).append(to_hex(as_bytes(entry.content)));
  if (entry.kind == Entry::Kind::link) append_name(text.append(kBeforeTarget), entry.content);
  text += R"("})";
}

// It takes what it can, and then wants the line to be just what that would be written as.
Entry entry_from(std::string_view line) {
  std::string_view rest = line;
  Entry entry = {name_from(take_string(rest, kBeforePath).value_or(""))};
  const auto* const kind = std::ranges::find(kKinds, take_string(rest, kBeforeKind).value_or(""));
  validate(kind != kKinds.end(), "not an entry of a known kind");
  entry.kind = static_cast<Entry::Kind>(kind - kKinds.begin());
  if (entry.is_file()) {
    const std::optional<Bytes> digest = from_hex(take_string(rest, kBeforeDigest).value_or(""));
    entry.content = as_text(digest.value_or(Bytes()));
    entry.content.resize(sizeof(Digest));
  } else if (entry.kind == Entry::Kind::link) {
    entry.content = name_from(take_string(rest, kBeforeTarget).value_or(""));
  }
  std::string again;
  again.reserve(line.size());
  append_entry(again, entry);
  validate(again == line, "the entry is not written in the one way that is allowed");
  return entry;
}

void check_size(std::size_t size) {
  validate(size <= kMaxManifestSize, "too large: the limit for a manifest is 256 MiB");
}

// The lines that count, without the space at their ends.
class ManifestLines {
 public:
  explicit ManifestLines(Reader& reader) : lines_(reader) {}

  std::optional<std::string_view> next() {
    while (const std::optional<ByteView> line = lines_.next()) {
      check_size(size_ += std::max(line->size() + 1, kShortestEntry));
      const std::string_view text = trimmed(as_text(number() == 1 ? without_bom(*line) : *line));
      if (!text.empty()) return text;
    }
    return std::nullopt;
  }
  std::size_t number() const { return lines_.number(); }

 private:
  // No line counts for less, so that a flood of short ones soon reaches the limit.
  static constexpr std::size_t kShortestEntry = sizeof R"({"path":"a","kind":"folder"})";

  Lines lines_;
  std::size_t size_ = 0;
};

void hash_line(RunningHash& hash, std::string_view line) {
  hash.write(as_bytes(line));
  hash.write(as_bytes("\n"));
}

}  // namespace

bool comes_before(std::string_view path, std::string_view other) {
  const auto [ours, theirs] = std::ranges::mismatch(path, other);
  if (ours == path.end() || theirs == other.end()) return theirs != other.end();
  const auto rank = [](char byte) { return byte == '/' ? -1 : static_cast<std::uint8_t>(byte); };
  return rank(*ours) < rank(*theirs);
}

bool lies_within(std::string_view path, std::string_view folder) {
  return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

void Manifest::add(const Entry& entry) {
  const std::string_view path = entry.path;
  validate(path.size() <= kMaxPathSize, "too long: the limit for a path is 4,095 bytes");
  const std::size_t slash = path.rfind('/');
  const std::string_view name = path.substr(slash + 1);
  validate(!name.empty() && name != "." && name != ".." && name.find('\0') == name.npos,
           "no file can have this name");
  validate(comes_before(last_path_, path), "the path is out of order, or there twice");
  if (slash != path.npos) {
    const std::string_view parent = path.substr(0, slash);
    const bool is_first =
        !entries_.empty() && parent == last_path_ && entries_.back().kind == Entry::Kind::folder;
    validate(is_first || lies_within(last_path_, parent), "the path's folder is not listed");
    if (is_first) entries_.back().has_children = true;
  }
  const std::size_t shared = std::ranges::mismatch(path, last_path_).in1 - path.begin();
  std::string bytes;
  bytes.reserve(path.size() - shared + entry.content.size());
  bytes.append(path.substr(shared)).append(entry.content);
  entries_.push_back({std::move(bytes), static_cast<std::uint16_t>(shared),
                      static_cast<std::uint16_t>(path.size() - shared), entry.kind, false});
  last_path_ = path;
}

std::optional<Entry> Manifest::Cursor::next() {
  if (index_ == manifest_.size()) return std::nullopt;
  const Packed& packed = manifest_.entries_[index_++];
  path_.resize(packed.shared);
  path_.append(packed.bytes, 0, packed.own);
  return Entry{path_, packed.kind, packed.bytes.substr(packed.own), packed.has_children};
}

void write_manifest(const Manifest& manifest, const scheme::Signer& signer,
                    const scheme::Purpose& purpose, Sink& out) {
  constexpr std::size_t kPieceSize = std::size_t{64} << 10;
  RunningHash hash;
  std::size_t size = 0;
  std::string text = std::string(kHeader) + '\n';
  const auto flush = [&] {
    check_size(size += text.size());
    hash.write(as_bytes(text));
    out.write(as_bytes(text));
    text.clear();
  };
  for (Manifest::Cursor cursor(manifest); const std::optional<Entry> entry = cursor.next();) {
    append_entry(text, *entry);
    text += '\n';
    if (text.size() >= kPieceSize) flush();
  }
  flush();
  Bytes last;
  append_signature(last, signer.sign(scheme::Message::detached(hash.digest()), purpose));
  check_size(size + last.size());
  out.write(last);
}

ManifestFile::ManifestFile(Reader& reader) {
  ManifestLines lines(reader);
  RunningHash hash;
  const std::string_view header = lines.next().value_or("");
  validate(header != "{" && header != "[",
           "this is not a manifest, or its lines were laid out anew",
           "a manifest keeps each entry on one line, as it was signed");
  validate(header.find('\r') == header.npos, "its lines end in CR alone",
           "save it with LF or CRLF");
  Document(as_bytes(header)).expect({Kind::manifest});
  hash_line(hash, header);

  std::string last;  // An entry, unless no line follows it.
  std::size_t last_number = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!last.empty()) {
      hash_line(hash, last);
      add(last, last_number);
    }
    last = *line;
    last_number = lines.number();
  }
  validate(!last.empty() && !last.starts_with(kBeforePath),
           "the manifest is cut short: its last line is not a signature");
  claim_.digest = hash.digest();
  in_member("line " + std::to_string(last_number),
            [&] { claim_.signature = read_signature(Document(as_bytes(last)), false); });
}

void ManifestFile::add(std::string_view line, std::size_t number) {
  try {
    if (!flaw_) manifest_.add(entry_from(line));
  } catch (const Failure& failure) {
    flaw_ = failure.in_member("line " + std::to_string(number));
  }
}

const Manifest& ManifestFile::manifest() const {
  if (flaw_) throw Failure(*flaw_);
  return manifest_;
}

}  // namespace xtr::format
