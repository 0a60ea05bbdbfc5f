#include "commands/commands.hpp"
#include "io/passphrase.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kNewFile = {"--new-passphrase-file", "", "FILE",
                             "read the new passphrase from FILE"};
constexpr Option kRemove = {"--remove", "", "", "store the key in the clear"};

int run(Session& session) {
  const Arguments& arguments = session.arguments();
  arguments.exclude(kRemove, {kNewFile});
  const std::string path = need_operand(arguments, "KEY");
  struct stat status = {};
  if (is_standard_input(path) || (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
    throw arguments.misuse("passwd rewrites a key in place, so it must be a regular file");
  }
  std::optional<format::KeyFile> file;
  read_document(path, [&](const format::Document& document) {
    file.emplace(document.expect({format::Kind::secret_key}), session.registry());
  });
  std::optional<Bytes> passphrase;
  if (const std::optional<std::string> new_file = arguments.get(kNewFile)) {
    passphrase = read_passphrase_file(*new_file);
    in_file(input_name(*new_file), [&] { scheme::check_new_passphrase(*passphrase); });
  }
  const scheme::SecretKey key = session.unlock(file.value(), path);
  if (!passphrase && !arguments.has(kRemove)) passphrase = ask_new_passphrase(kNewFile.name);

  session.stats().open_file();
  write_output(path, Content::secret_key, Replace::even_input,
               format::write_secret_key(key, passphrase));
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
          {kPassphraseFile, kNewFile, kRemove, kStats, kStatsFile},
          1,
          run};
}

}  // namespace xtr::app
