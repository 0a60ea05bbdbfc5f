// One run of a command: its arguments, and what the shared options make of keys and outputs.
#pragma once

#include "cli/options.hpp"
#include "format/key_file.hpp"
#include "groups/strength.hpp"
#include "io/input.hpp"
#include "io/output.hpp"
#include "io/passphrase.hpp"
#include "stats.hpp"

namespace xtr::app {

// Reads one of our JSON files. Failures name it.
void read_document(const std::string& path, const std::function<void(const format::Document&)>& use,
                   Input::Role role = Input::Role::protected_file,
                   Input::Accept accept = Input::Accept::anything);

class Session {
 public:
  Session(std::string_view command, Arguments arguments);

  const Arguments& arguments() const { return arguments_; }
  groups::Registry& registry() { return registry_; }
  Stats& stats() { return stats_; }

  // A name, a group file or a key file.
  std::shared_ptr<const Subgroup> load_group(const std::string& group);
  // That of -g.
  std::shared_ptr<const Subgroup> chosen_group();
  void refuse_weak(const groups::Strength& strength, const std::string& what) const;
  void refuse_weak(const GroupSpec& spec) const;

  // The next four refuse a key in a weak group.
  scheme::PublicKey load_public_key(const std::string& path);
  format::KeyFile load_secret_file(const std::string& path);
  // That of -k, unlocked.
  scheme::SecretKey load_secret_key();
  // Those of -p, each able to verify.
  std::vector<scheme::PublicKey> load_trusted_keys();

  // Calls open(source). The source gives the passphrase of `path` from --passphrase-file, read
  // once, or else from the terminal. If it is wrong, the failure gets a hint.
  template <class Open>
  auto with_passphrase(const std::string& path, Open open) {
    Bytes given;
    try {
      return open([&] { return given = passphrase_for(path); });
    } catch (const Failure& failure) {
      if (failure.status() != Status::refused) throw;
      throw with_likely_cause_var(failure, given);
    }
  }
  std::optional<Bytes> passphrase_from_file();
  scheme::SecretKey unlock(const format::KeyFile& file, const std::string& path);

  // That of -o, or standard output. Open every input first.
  std::unique_ptr<Output> open_output(Content content);
  std::unique_ptr<Output> open_output(const std::string& path, Content content,
                                      const Objection& unless_forced = keep_keys_and_read_only);
  void print(Content content, ByteView bytes);
  void print(std::string_view text) { print(Content::text, as_bytes(text)); }

  std::size_t threads() const;
  // From --method and the batch options.
  Plan plan(std::size_t count = 1) const;

  void report_stats() { stats_.report(registry_); }

 private:
  Bytes passphrase_for(const std::string& path);
  format::KeyFile load_key_file(const std::string& path, std::initializer_list<format::Kind> kinds);

  Arguments arguments_;
  Stats stats_;
  groups::Registry registry_;
  std::optional<Bytes> passphrase_;
};

}  // namespace xtr::app
