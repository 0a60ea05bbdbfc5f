#include "session.hpp"

#include <unistd.h>

#include <cstdlib>

#include "batch/schedule.hpp"
#include "cli/suggest.hpp"
#include "core/parallel.hpp"
#include "format/group_file.hpp"
#include "groups/named.hpp"
#include "io/prompt.hpp"
#include "scheme/signature.hpp"

namespace xtr::app {

using format::Kind;

void read_document(const std::string& path, const std::function<void(const format::Document&)>& use,
                   Input::Role role, Input::Accept accept) {
  read_input(
      path,
      [&](Reader& reader) {
        use(format::Document(reader.take_all(format::kMaxJsonSize, "a JSON file")));
      },
      role, accept);
}

// Only the portable path counts.
Session::Session(std::string_view command, Arguments arguments)
    : arguments_(std::move(arguments)),
      stats_(command, arguments_.has(option::kStats), arguments_.get(option::kStatsFile)),
      registry_(stats_.wanted() ? CpuPaths{} : usable_cpu_paths()) {
  // With --stats, a script may take all of standard error for JSON.
  set_quiet(arguments_.has(option::kQuiet) ||
            (arguments_.has(option::kStats) && isatty(STDERR_FILENO) == 0));
}

std::shared_ptr<const Subgroup> Session::load_group(const std::string& group) {
  if (const auto spec = groups::find_named(group)) return registry_.load(*spec);
  if (group != "-" && access(group.c_str(), F_OK) != 0) {
    throw Failure(Status::usage, input_name(group) + ": there is no group or file of this name",
                  suggestion(group, groups::names()) + "`xtr groups` lists the names");
  }
  std::shared_ptr<const Subgroup> loaded;
  read_document(group, [&](const auto& document) { loaded = read_group(document, registry_); });
  return loaded;
}

std::shared_ptr<const Subgroup> Session::chosen_group() {
  return load_group(arguments_.get(option::kGroup).value_or(std::string(groups::kDefaultName)));
}

void Session::refuse_weak(const groups::Strength& strength, const std::string& what) const {
  const char* allowed = std::getenv("XTR_ALLOW_WEAK");
  if (arguments_.has(option::kAllowWeak) || (allowed != nullptr && std::string(allowed) == "1")) {
    return;
  }
  groups::refuse_weak(strength, what, "for study, pass --allow-weak or set XTR_ALLOW_WEAK=1");
}

void Session::refuse_weak(const GroupSpec& spec) const {
  refuse_weak(groups::strength(spec), spec.name.empty() ? "the group" : "the group " + spec.name);
}

format::KeyFile Session::load_key_file(const std::string& path, std::initializer_list<Kind> kinds) {
  std::optional<format::KeyFile> file;
  read_document(path, [&](const format::Document& document) {
    refuse_weak(file.emplace(document.expect(kinds), registry_).public_key().group()->spec());
  });
  return std::move(file).value();
}

scheme::PublicKey Session::load_public_key(const std::string& path) {
  return load_key_file(path, {Kind::public_key, Kind::secret_key}).public_key();
}

format::KeyFile Session::load_secret_file(const std::string& path) {
  return load_key_file(path, {Kind::secret_key});
}

scheme::SecretKey Session::load_secret_key() {
  const std::string path = arguments_.need(option::kKey);
  return unlock(load_secret_file(path), path);
}

std::vector<scheme::PublicKey> Session::load_trusted_keys() {
  arguments_.need(option::kTrusted);
  std::vector<scheme::PublicKey> keys;
  for (const std::string& path : arguments_.all(option::kTrusted)) {
    keys.push_back(load_public_key(path));
    in_file(input_name(path), [&] { scheme::check_can_verify(keys.back()); });
  }
  return keys;
}

std::optional<Bytes> Session::passphrase_from_file() {
  const std::optional<std::string> path = arguments_.get(option::kPassphraseFile);
  if (path && !passphrase_) passphrase_ = read_passphrase_file(*path);
  return passphrase_;
}

Bytes Session::passphrase_for(const std::string& path) {
  if (std::optional<Bytes> passphrase = passphrase_from_file()) return std::move(*passphrase);
  return Prompt(option::kPassphraseFile.name).ask("Passphrase for " + input_name(path) + ": ");
}

// The file is read even if the key turns out not to need it, so that no output can replace it.
scheme::SecretKey Session::unlock(const format::KeyFile& file, const std::string& path) {
  passphrase_from_file();
  return in_file(input_name(path), [&] {
    return with_passphrase(
        path, [&](const format::PassphraseSource& source) { return file.unlock(source); });
  });
}

std::unique_ptr<Output> Session::open_output(Content content) {
  return open_output(arguments_.get(option::kOutput).value_or("-"), content);
}

std::unique_ptr<Output> Session::open_output(const std::string& path, Content content,
                                             const Objection& unless_forced) {
  if (path.empty()) throw arguments_.misuse("the name of the output is empty");
  stats_.open_file();
  const bool forced = arguments_.has(option::kForce);
  return std::make_unique<Output>(path, content,
                                  Replacing{forced ? nullptr : unless_forced, forced});
}

void Session::print(Content content, ByteView bytes) {
  const std::unique_ptr<Output> output = open_output(content);
  output->write(bytes);
  output->commit();
}

std::size_t Session::threads() const {
  return arguments_.number(option::kThreads, 1, 1024).value_or(usable_cores());
}

Plan Session::plan(std::size_t count) const {
  return {.method = arguments_.get(option::kMethod).value_or(""),
          .count = std::clamp<std::size_t>(count, 1, kManyItems),
          .group_size = arguments_.number(option::kGroupSize, 1, batch::kMaxGroupSize),
          .memory = arguments_.number(option::kMemory, 1, std::size_t{1} << 40),
          .precompute = arguments_.has(option::kPrecompute),
          .reorder = arguments_.has(option::kReorder)};
}

}  // namespace xtr::app
