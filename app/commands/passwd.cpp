#include "commands/commands.hpp"
#include "core/hash.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kNewFile = {"--new-passphrase-file", "", "FILE",
                             "read the new passphrase from FILE", kSecret};
constexpr Option kPasswdForce = {"--force", "", "", "go on though the key has another hard link"};
constexpr Option kRemove = {"--remove", "", "", "store the key in the clear"};

int run_passwd(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::string path = arguments.need_operand("KEY");
  struct stat status = {};
  if (is_standard_input(path) || key_in_argument(path) ||
      (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
    throw arguments.misuse("passwd rewrites a key in place, so it must be a regular file");
  }
  Digest as_read = {};
  const format::KeyFile file = read_input(path, [&](Reader& reader) {
    const ByteView text = take_json(reader);
    as_read = sha256(text);
    return format::KeyFile(format::Document(text).expect({format::Kind::secret_key}),
                           session.registry);
  });
  std::optional<Bytes> passphrase = read_new_passphrase(arguments, kNewFile);
  const auto objection = [&](const Occupant& now) -> std::optional<std::string> {
    if (sha256(now.start().value_or(Bytes())) != as_read) return "it was changed meanwhile";
    if (now.status.st_nlink == 1 || arguments.has(kPasswdForce)) return std::nullopt;
    throw refusal(path, "it has another hard link, which would keep the key as it is now",
                  "remove the other name, or pass --force");
  };
  session.stats.open_file();
  Output output(path, Content::secret_key, {.objection = objection, .rewrites = true});
  const scheme::SecretKey key = session.passphrases.unlock(file, path);
  if (!passphrase && !arguments.has(kRemove)) passphrase = ask_new_passphrase(kNewFile);
  output.commit(format::write_secret_key(key, passphrase));
  note(path + (passphrase ? " has its new passphrase" : " has no passphrase now"));
  return 0;
}

}  // namespace

Command passwd_command() {
  return {"passwd",
          "Set, change or remove a key's passphrase",
          "KEY [--new-passphrase-file FILE | --remove]",
          "xtr passwd alice.key\n"
          "xtr passwd alice.key --passphrase-file old.txt --new-passphrase-file new.txt",
          {kPassphraseFile, kNewFile, kRemove, kPasswdForce, kStats, kStatsFile},
          1,
          run_passwd,
          {{kRemove, kExcludes, kNewFile}}};
}

}  // namespace xtr::app
