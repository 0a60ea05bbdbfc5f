// The files of a batch: those named, those listed, and those within folders.
#pragma once

#include "format/text.hpp"
#include "io/input.hpp"

namespace xtr::app {

constexpr std::string_view kSignatureEnding = ".sig";

// A file of names, one on each line or ended by NULs. Blank entries are passed over.
class NameList {
 public:
  enum class Separator { newline, nul };

  NameList(const std::string& path, Separator separator);
  std::optional<std::string> next();
  // "LIST: line N", of the last name in a list of lines.
  std::string place() const { return input_.name() + ": " + lines_.place(); }

 private:
  std::optional<std::string_view> next_before_nul();

  Input input_;
  Reader reader_{input_};
  format::Lines lines_{reader_};
  Separator separator_;
};

struct WalkedFile {
  std::string path;
  std::optional<Failure> failure;  // Why a folder could not be listed.
};

// Goes through each folder in bytewise order, and passes over names that end in ".sig". Within a
// folder, it follows symlinks to files only, and warns of whatever else it leaves out.
class Walk {
 public:
  Walk(const std::vector<std::string>& names, std::unique_ptr<NameList> list);
  std::optional<WalkedFile> next();

 private:
  struct Entry {
    std::string path;
    bool found_in_folder;
  };
  std::optional<Failure> descend(const std::string& folder);

  std::vector<Entry> pending_;  // The next is last.
  std::unique_ptr<NameList> list_;
};

}  // namespace xtr::app
