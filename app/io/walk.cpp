#include "io/walk.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <filesystem>

#include "format/key_file.hpp"
#include "io/claims.hpp"

namespace xtr::app {

namespace fs = std::filesystem;

// Its lines would be quoted in messages.
NameList::NameList(const std::string& path, Separator separator)
    : input_(path), separator_(separator) {
  in_file(input_.name(), [&] {
    validate(!format::resembles_key(reader_.peek(format::kLargerThanAnyKey)),
             "this is a key, not a list of names", "to encrypt to it, use -r");
  });
}

std::optional<std::string_view> NameList::next_before_nul() {
  while (true) {
    const std::string_view ahead = as_text(reader_.peek(PATH_MAX + 1));
    if (ahead.empty()) return std::nullopt;
    const std::string_view name = ahead.substr(0, ahead.find('\0'));
    reader_.take(std::min(name.size() + 1, ahead.size()));
    if (!name.empty()) return name;
  }
}

std::optional<std::string> NameList::next() {
  return in_file(input_.name(), [&]() -> std::optional<std::string> {
    const auto name = separator_ == Separator::nul ? next_before_nul() : lines_.next_entry();
    if (!name) return std::nullopt;
    validate(name->find('\0') == std::string_view::npos, "a name holds a NUL byte",
             "batch commands read NUL-separated lists with -0");
    validate(name->size() < PATH_MAX, "a name is too long for a path");
    return *name == "-" ? "./-" : std::string(*name);
  });
}

Walk::Walk(const std::vector<std::string>& names, std::unique_ptr<NameList> list)
    : list_(std::move(list)) {
  for (auto name = names.rbegin(); name != names.rend(); ++name) pending_.push_back({*name, false});
}

std::optional<Failure> Walk::descend(const std::string& folder) {
  const auto first = static_cast<std::ptrdiff_t>(pending_.size());
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    pending_.push_back({entry->path(), true});
  }
  std::sort(pending_.begin() + first, pending_.end(),
            [](const Entry& a, const Entry& b) { return a.path > b.path; });
  if (!error) return std::nullopt;
  errno = error.value();
  return system_failure(folder, "list");
}

std::optional<WalkedFile> Walk::next() {
  while (true) {
    if (pending_.empty()) {
      std::optional<std::string> listed = list_ ? list_->next() : std::nullopt;
      if (!listed) return std::nullopt;
      pending_.push_back({std::move(*listed), false});
    }
    const Entry entry = std::move(pending_.back());
    pending_.pop_back();
    struct stat status = {};
    const bool exists = stat(entry.path.c_str(), &status) == 0;
    const bool is_folder = S_ISDIR(status.st_mode);
    if (!is_folder && entry.path.ends_with(kSignatureEnding)) continue;
    if (use_of(status) == Use::temporary) continue;
    std::error_code left_for_open;
    if (entry.found_in_folder && exists &&
        (is_folder ? fs::is_symlink(entry.path, left_for_open) : !S_ISREG(status.st_mode))) {
      warn(entry.path + ": passed over: " + (is_folder ? "a link to a folder" : "not a file"));
    } else if (!is_folder) {
      return WalkedFile{entry.path, std::nullopt};
    } else if (std::optional<Failure> failure = descend(entry.path)) {
      return WalkedFile{entry.path, std::move(failure)};
    }
  }
}

}  // namespace xtr::app
