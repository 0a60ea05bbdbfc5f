#include "commands/folders.hpp"

#include <filesystem>

#include "io/tree_reader.hpp"

namespace xtr::app {
namespace {

using namespace option;
using format::Entry;

bool has_content(const Entry& entry) { return entry.is_file() || entry.kind == Entry::Kind::link; }

void check_can_be_signed(const Tree& tree, const Found& found) {
  if (found.failure) throw Failure(*found.failure);
  if (found.entry.kind != Entry::Kind::special) return;
  throw Failure(Status::invalid, "a special file cannot be signed",
                "a manifest lists files, links and folders; move it out of the folder")
      .in_file(tree.name_of(found.entry.path));
}

// Goes through a tree and its manifest side by side. The manifest's paths are only compared, and
// only what both have is read.
class Pairs {
 public:
  Pairs(TreeWalk& walk, const format::Manifest& manifest)
      : walk_(walk), cursor_(manifest), found_(walk.next()), listed_(cursor_.next()) {}

  std::optional<TreeItem> next() {
    if (!found_ && !listed_) return std::nullopt;
    const bool is_found =
        found_ && !(listed_ && format::comes_before(listed_->path, found_->entry.path));
    const bool is_listed = listed_ && (!is_found || listed_->path == found_->entry.path);
    TreeItem item;
    if (is_found) item.found = std::exchange(found_, walk_.next());
    if (is_listed) item.listed = std::exchange(listed_, cursor_.next());
    if (!is_found || !is_listed) return item;
    const Entry& entry = item.found->entry;
    item.is_to_be_read = has_content(entry) && has_content(*item.listed) &&
                         entry.is_file() == item.listed->is_file();
    // Whether these are missing is not known.
    while (item.found->failure && listed_ && format::lies_within(listed_->path, entry.path)) {
      listed_ = cursor_.next();
    }
    return item;
  }

 private:
  TreeWalk& walk_;
  format::Manifest::Cursor cursor_;
  std::optional<Found> found_;
  std::optional<Entry> listed_;
};

// Nothing for a folder that has come or gone with children, since they are named.
std::optional<Outcome> outcome_of(const TreeItem& item) {
  if (!item.found)
    return item.listed->has_children ? std::nullopt : std::optional(Outcome::missing);
  const Entry& entry = item.found->entry;
  if (!item.listed) return entry.has_children ? std::nullopt : std::optional(Outcome::added);
  if (item.found->failure) {
    const bool is_other_kind = !item.is_to_be_read && entry.kind != item.listed->kind;
    return is_other_kind ? Outcome::changed : Outcome::unreadable;
  }
  const bool is_same = entry.kind == item.listed->kind && entry.content == item.listed->content;
  return is_same ? Outcome::ok : Outcome::changed;
}

// Within the folder, any file but an earlier manifest is one of those to be signed.
Objection keep_contents_of(const std::string& folder) {
  return [folder](const Occupant& file) -> std::optional<std::string> {
    namespace fs = std::filesystem;
    const fs::path way = fs::relative(file.path, folder);
    const std::optional<Bytes> start = file.start();
    if (*way.begin() != ".." && !(start && format::starts_manifest(*start))) {
      return "it is one of the files to be signed";
    }
    return keep_keys_and_read_only(file);
  };
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

void sign_folder(Session& session, const std::string& path) {
  const Arguments& arguments = session.arguments;
  const scheme::Purpose purpose = purpose_of(arguments, scheme::Purpose::Subject::folder);
  const scheme::Signer signer(session.keys.secret_key(),
                              {arguments.has(kDeterministic), request_of(arguments)});
  const std::string target = session.outputs.chosen();
  Output output = session.outputs.open(target, Content::text, keep_contents_of(path));
  const Tree tree(path);
  format::Manifest manifest;
  {
    TreeWalk walk(tree, tree.inner_path_of(target == "-" ? "/dev/stdout" : target));
    const auto next = [&]() -> std::optional<TreeItem> {
      std::optional<Found> found = walk.next();
      if (!found) return std::nullopt;
      check_can_be_signed(tree, *found);
      const bool is_to_be_read = has_content(found->entry);
      return TreeItem{std::move(found), std::nullopt, is_to_be_read};
    };
    read_tree(tree, threads_of(arguments), next, [&](std::span<const TreeItem> items) {
      for (const TreeItem& item : items) {
        check_can_be_signed(tree, *item.found);
        try {
          manifest.add(item.found->entry);
        } catch (const Failure& failure) {
          throw failure.in_file(tree.name_of(item.found->entry.path));
        }
      }
    });
  }
  in_file(path, [&] { format::write_manifest(manifest, signer, purpose, output); });
  output.commit();
}

// A name that was signed is checked, even if the manifest has been put in its place.
TreeWalk walk_beside(const Tree& tree, const format::Manifest& manifest, const std::string& path) {
  std::string own = tree.inner_path_of(path == "-" ? "/dev/stdin" : path);
  for (format::Manifest::Cursor cursor(manifest); !own.empty();) {
    const std::optional<Entry> entry = cursor.next();
    if (!entry) break;
    if (entry->path == own) own.clear();
  }
  return {tree, own};
}

std::string compare_folder(Session& session, const Tree& tree, TreeWalk& walk,
                           const format::Manifest& manifest, const Finding& signature) {
  const Arguments& arguments = session.arguments;
  const bool json = arguments.has(kJsonVerdicts);
  const std::string path = arguments.operand_or_stdin();
  Output output = session.outputs.open();
  Pairs pairs(walk, manifest);

  std::size_t matches = 0;
  std::size_t ignored = 0;
  std::size_t differences = 0;
  std::size_t unread = 0;
  const auto line = [&](const std::string& name, Outcome outcome) {
    return json ? Finding{outcome, signature.named, signature.trusted}.json_line(name)
                : escaped(name) + ": " + std::string(name_of(outcome)) + "\n";
  };
  const auto deliver = [&](std::span<const TreeItem> items) {
    std::string text;
    for (const TreeItem& item : items) {
      const std::optional<Outcome> outcome = outcome_of(item);
      if (outcome == Outcome::ok) {
        matches += item.listed->is_file() ? 1 : 0;
      } else if (outcome == Outcome::missing && arguments.has(kIgnoreMissing)) {
        ++ignored;
      } else if (outcome) {
        ++(outcome == Outcome::unreadable ? unread : differences);
        if (item.found && item.found->failure) report(*item.found->failure);
        text += line(item.found ? item.found->entry.path : item.listed->path, *outcome);
      }
    }
    if (!text.empty()) output.write(text);
  };
  read_tree(
      tree, threads_of(arguments), [&] { return pairs.next(); }, deliver);

  if (differences > 0) {
    throw Failure(Status::refused, counted(differences, "difference") + " from what was signed")
        .in_file(path);
  }
  if (unread > 0) {
    throw Failure(Status::io, counted(unread, "path") + " could not be checked").in_file(path);
  }
  if (arguments.has(kIgnoreMissing) && matches == 0) {
    if (json) output.commit(line(path, Outcome::missing));
    throw Failure(Status::refused, "it has none of the files that were signed").in_file(path);
  }
  output.commit();
  return counted(matches, "file") +
         (ignored == 0 ? "" : " (" + counted(ignored, "other path") + " missing)");
}

}  // namespace xtr::app
