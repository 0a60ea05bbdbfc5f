#include "io/walk.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <filesystem>

#include "core/hash.hpp"
#include "format/key_file.hpp"
#include "io/claims.hpp"
#include "io/staged_file.hpp"

namespace xtr::app {

namespace fs = std::filesystem;

// Its lines would be quoted in messages.
NameList::NameList(const std::string& path, Separator separator)
    : input_(path), separator_(separator), path_(path) {
  in_file(input_.name(), [&] {
    validate(!format::resembles_key(input_.reader().peek(format::kLargerThanAnyKey)),
             "this is a key, not a list of names");
  });
}

std::optional<std::string_view> NameList::next_before_nul() {
  while (true) {
    const std::string_view ahead = as_text(input_.reader().peek(PATH_MAX + 1));
    if (ahead.empty()) return std::nullopt;
    const std::string_view name = ahead.substr(0, ahead.find('\0'));
    input_.reader().take(std::min(name.size() + 1, ahead.size()));
    if (!name.empty()) return name;
  }
}

void refuse_ambiguous(const std::string& list, const std::string& name) {
  const std::string folder = descriptor_named(list) ? "" : list.substr(0, list.rfind('/') + 1);
  if (folder.empty() || name.starts_with('/')) return;
  const std::string beside = folder + name;
  std::error_code absent;
  if (!fs::exists(beside, absent) || !fs::exists(name, absent)) return;
  if (fs::equivalent(name, beside, absent)) return;
  const auto digest = [](const std::string& path) {
    Input input(path, Input::Role::occupant, Input::Accept::regular_file);
    return sha256(input);
  };
  if (fs::is_regular_file(name) && fs::is_regular_file(beside) && digest(name) == digest(beside)) {
    return;
  }
  throw Failure(Status::usage, name + " is ambiguous: " + beside + " is a different file",
                "run this in the list's folder, or for names that start from this one, give the "
                "list as - and redirect it with <");
}

std::optional<std::string> NameList::next() {
  return in_file(input_.name(), [&]() -> std::optional<std::string> {
    const auto name = separator_ == Separator::nul ? next_before_nul() : input_.next_entry();
    if (!name) return std::nullopt;
    validate(name->find('\0') == std::string_view::npos, "a name holds a NUL byte",
             "batch commands read NUL-separated lists with -0");
    validate(name->size() < PATH_MAX, "a name is too long for a path");
    refuse_ambiguous(path_, std::string(*name));
    return *name == "-" ? "./-" : std::string(*name);
  });
}

Walk::Walk(const std::vector<std::string>& names, std::unique_ptr<NameList> list)
    : list_(std::move(list)) {
  for (auto name = names.rbegin(); name != names.rend(); ++name) pending_.push_back({*name, false});
}

std::optional<WalkedFile> Walk::descend(const std::string& folder) {
  const auto first = static_cast<std::ptrdiff_t>(pending_.size());
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    pending_.push_back({entry->path(), true});
  }
  std::sort(pending_.begin() + first, pending_.end(),
            [](const Entry& a, const Entry& b) { return a.path > b.path; });
  if (!error) return std::nullopt;
  errno = error.value();
  return WalkedFile{folder, system_failure(folder, "list")};
}

// Of the folder itself and the name in it: through a link, "a/../b" need not be "b".
Walk::NameHash Walk::hash_of(std::string_view path) {
  const std::size_t start = path.rfind('/') + 1;
  struct stat folder = {};
  stat((std::string(path.substr(0, start)) + ".").c_str(), &folder);
  const std::string place = std::to_string(folder.st_dev) + " " + std::to_string(folder.st_ino) +
                            "/" + std::string(path.substr(start));
  NameHash hash;
  std::copy_n(sha256(as_bytes(place)).begin(), hash.size(), hash.begin());
  return hash;
}

bool Walk::has_its_file(std::string_view signature) const {
  return files_.contains(hash_of(signature.substr(0, signature.size() - kSignatureEnding.size())));
}

std::optional<WalkedFile> Walk::visit(const Entry& entry) {
  const std::string& path = entry.path;
  const auto unfit = [&](const char* why, const char* hint) {
    return WalkedFile{path, Failure(Status::invalid, why, hint).in_file(path)};
  };
  if (entry.found_in_folder && has_staging_name(path)) {
    if (is_staged_by_this_run(path)) return std::nullopt;
    return unfit("a run that was killed left this unfinished output", "remove it");
  }
  struct stat status = {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (use_of(status) == Use::output) return WalkedFile{path, also_written(path)};
  if (S_ISDIR(status.st_mode)) {
    if (!entry.found_in_folder || !fs::is_symlink(path)) return descend(path);
    return unfit("a link to a folder is not followed", "name the files and folders one by one");
  }
  if (path.ends_with(kSignatureEnding)) {
    if (!exists) return WalkedFile{path, system_failure(path, "open")};
    if (!has_its_file(path)) early_signatures_.push_back(path);
    return std::nullopt;
  }
  if (exists) files_.insert(hash_of(path));
  if (!entry.found_in_folder) return WalkedFile{path};
  if (exists && !S_ISREG(status.st_mode)) return unfit("not a regular file", "");
  return WalkedFile{path, std::nullopt, Input::Accept::regular_file};
}

std::optional<WalkedFile> Walk::next() {
  while (true) {
    if (pending_.empty()) {
      std::optional<std::string> listed = list_ ? list_->next() : std::nullopt;
      if (!listed) break;
      pending_.push_back({std::move(*listed), false});
    }
    const Entry entry = std::move(pending_.back());
    pending_.pop_back();
    if (std::optional<WalkedFile> file = visit(entry)) return file;
  }
  while (!early_signatures_.empty()) {
    const std::string path = std::move(early_signatures_.front());
    early_signatures_.pop_front();
    if (has_its_file(path)) continue;
    const Failure stray(Status::invalid,
                        "it is named like a signature, but of no file in this batch");
    return WalkedFile{.path = path, .failure = stray.in_file(path), .is_stray_signature = true};
  }
  return std::nullopt;
}

}  // namespace xtr::app
