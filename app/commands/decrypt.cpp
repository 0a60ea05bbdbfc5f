#include "commands/commands.hpp"
#include "format/container.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kKeys = {"--key", "-k", "KEY", "a secret key to try; may be repeated", kRepeats};

struct Candidate {
  std::string path;
  format::KeyFile file;
};

// Old files must stay readable, so a weak group is no obstacle here.
std::vector<Candidate> load_candidates(Session& session) {
  std::vector<Candidate> candidates;
  for (const std::string& path : session.arguments.all(kKeys)) {
    candidates.push_back(
        {path, session.keys.file_of_any_strength(path, {format::Kind::secret_key})});
  }
  return candidates;
}

// Only a key that the file is for gets unlocked, and one with no passphrase goes first.
const Candidate& choose(const std::vector<Candidate>& candidates,
                        const format::EncryptedFile& encrypted) {
  for (const bool is_protected : {false, true}) {
    for (const Candidate& candidate : candidates) {
      if (candidate.file.is_protected() == is_protected &&
          encrypted.is_for(candidate.file.public_key())) {
        return candidate;
      }
    }
  }
  throw encrypted.wrong_key();
}

format::FileKey unlock(Session& session, const format::EncryptedFile& encrypted) {
  format::FileKey key;
  session.passphrases.offer(session.arguments.operand_or_stdin(),
                            [&](const auto& passphrase) { key = encrypted.unlock(passphrase()); });
  return key;
}

int run_decrypt(Session& session) {
  const std::vector<Candidate> candidates = load_candidates(session);
  session.passphrases.from_file();
  Input input(session.arguments.operand_or_stdin());
  Output output = session.outputs.open(Content::plaintext);
  if (!session.arguments.has(kPassphraseFile) && input.reader().peek(1).empty()) {
    session.arguments.need(kKeys);
  }
  input.with_reader([&](Reader& reader) {
    format::EncryptedFile encrypted(reader);
    if (encrypted.under_passphrase() && candidates.empty()) {
      const format::FileKey key = unlock(session, encrypted);
      input.show_progress("decrypted");
      return encrypted.decrypt(key, output);
    }
    session.arguments.need(kKeys);
    const Candidate& chosen = choose(candidates, encrypted);
    const scheme::SecretKey key = session.passphrases.unlock(chosen.file, chosen.path);
    input.show_progress("decrypted");
    encrypted.decrypt(key, output);
  });
  output.commit();
  return 0;
}

}  // namespace

Command decrypt_command() {
  return {"decrypt",
          "Decrypt a file, binary or armored",
          "-k KEY [-k KEY...] [-o OUT] [FILE]\n[--passphrase-file FILE] [-o OUT] [FILE]",
          "xtr decrypt -k bob.key -o notes.txt notes.txt.xtr",
          {kKeys, kPassphraseFile, kOutput, kForce, kStats, kStatsFile},
          1,
          run_decrypt};
}

}  // namespace xtr::app
