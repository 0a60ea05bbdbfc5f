// The files of a batch: those named, those listed, and those within folders.
#pragma once

#include <deque>
#include <set>

#include "io/input.hpp"

namespace xtr::app {

constexpr std::string_view kSignatureEnding = ".sig";

// Names in a list start from the current folder. This refuses one that means another file from the
// list's own.
void refuse_ambiguous(const std::string& list, const std::string& name);

// A file of names, one on each line or ended by NULs. Blank entries are passed over.
class NameList {
 public:
  enum class Separator { newline, nul };

  NameList(const std::string& path, Separator separator);
  std::optional<std::string> next();

 private:
  std::optional<std::string_view> next_before_nul();

  Input input_;
  Separator separator_;
  std::string path_;
};

struct WalkedFile {
  std::string path;
  std::optional<Failure> failure = {};  // Why it can be neither signed nor verified.
  Input::Accept accept = Input::Accept::anything;
  bool is_stray_signature = false;
};

// Goes through each folder in bytewise order, following the links in it to files only. All that is
// named or found comes out, but for folders and the signatures of files that come out.
class Walk {
 public:
  Walk(const std::vector<std::string>& names, std::unique_ptr<NameList> list);
  std::optional<WalkedFile> next();

 private:
  struct Entry {
    std::string path;
    bool found_in_folder;
  };
  using NameHash = std::array<std::uint8_t, 16>;
  static NameHash hash_of(std::string_view path);

  std::optional<WalkedFile> visit(const Entry& entry);
  std::optional<WalkedFile> descend(const std::string& folder);
  bool has_its_file(std::string_view signature) const;

  std::vector<Entry> pending_;  // The next is last.
  std::unique_ptr<NameList> list_;
  std::set<NameHash> files_;
  std::deque<std::string> early_signatures_;  // Their files may be yet to come.
};

}  // namespace xtr::app
