// The signed list of all that a folder holds. xtr(5) has its bytes.
#pragma once

#include <deque>

#include "format/text.hpp"
#include "scheme/signature.hpp"

namespace xtr::format {

constexpr std::size_t kMaxManifestSize = std::size_t{256} << 20;
constexpr std::size_t kMaxPathSize = 4095;

struct Entry {
  // No manifest holds a special file.
  enum class Kind : std::uint8_t { folder, file, executable, link, special };

  bool is_file() const { return kind == Kind::file || kind == Kind::executable; }

  std::string path;  // From the top of the tree, as bytes.
  Kind kind = Kind::special;
  std::string content = {};  // A file's SHA-256, or a link's target.
  bool has_children = false;
};

// The order of a walk that takes each folder's names bytewise, and a folder before its children.
bool comes_before(std::string_view path, std::string_view other);
// At any depth.
bool lies_within(std::string_view path, std::string_view folder);

// A signature comes last, so all must be held until then. Each path is kept less the start that it
// shares with the one before.
class Manifest {
 public:
  // Fails with Status::invalid unless it can be the next of a walk.
  void add(const Entry& entry);
  std::size_t size() const { return entries_.size(); }

  class Cursor {
   public:
    explicit Cursor(const Manifest& manifest) : manifest_(manifest) {}
    std::optional<Entry> next();

   private:
    const Manifest& manifest_;
    std::size_t index_ = 0;
    std::string path_;
  };

 private:
  struct Packed {
    std::string bytes;  // Its own part of the path, then the content.
    std::uint16_t shared;
    std::uint16_t own;
    Entry::Kind kind;
    bool has_children;
  };

  std::deque<Packed> entries_;
  std::string last_path_;
};

// `purpose` is that of a folder, here and below.
void write_manifest(const Manifest& manifest, const scheme::Signer& signer,
                    const scheme::Purpose& purpose, Sink& out);

// A manifest as it was read. Nothing vouches for it until its claim has been verified.
class ManifestFile {
 public:
  explicit ManifestFile(Reader& reader);

  const scheme::Claim& claim() const { return claim_; }
  // Only this fails on a malformed entry, so that a changed one is first of all a bad signature.
  const Manifest& manifest() const;

 private:
  void add(std::string_view line, std::size_t number);

  scheme::Claim claim_;
  Manifest manifest_;
  std::optional<Failure> flaw_;
};

}  // namespace xtr::format
