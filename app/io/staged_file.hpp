// A regular file that is written out of sight, and then takes its name whole or not at all.
#pragma once

#include "io/access.hpp"

namespace xtr::app {

// Whether the last part of the path is like that of a StagedFile that had to have a name.
bool has_staging_name(const std::string& path);
// Of a path with such a name: whether it is an output of ours, or was one and has gone.
bool is_staged_by_this_run(const std::string& path);

// Where the file system allows, it has no name meanwhile, so that even SIGKILL leaves nothing.
class StagedFile {
 public:
  // Failures call it `name`. If it is `durable`, it and its new name are synced to disk.
  StagedFile(std::string target, std::string name, mode_t mode, bool durable);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() { drop_temporary_name(); }

  const std::string& target() const { return target_; }
  int descriptor() const { return file_.get(); }

  // Returns whether the same people can then read it.
  bool grant(Access access);

  // The steps after the last write, in order.
  void flush();
  // Keeps other runs from replacing a file in this folder, for as long as the result lives.
  Descriptor lock_folder() const;
  // Returns false, and changes nothing, if the name is taken.
  bool place_if_free();
  void place_over();
  void finish();

 private:
  void open_under_temporary_name();
  void take_temporary_name();
  void drop_temporary_name();
  bool link_to(const std::string& path) const;
  void require(bool done) const;

  std::string target_;
  std::string folder_;
  std::string name_;
  mode_t mode_;
  bool durable_;
  Descriptor file_;
  std::string temporary_;
  std::optional<Access> access_;
};

}  // namespace xtr::app
