#include <set>

#include "commands/commands.hpp"
#include "format/container.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kRecipient = {"--recipient", "-r", "PUB", "encrypt to PUB; may be repeated",
                               kRepeats};
constexpr Option kRecipientList = {"--recipients-file", "-R", "LIST",
                                   "encrypt to each key in LIST; may be repeated", kRepeats};
constexpr Option kPassphrase = {"--passphrase", "", "",
                                "encrypt under a passphrase; asks on the terminal"};
constexpr Option kSealingFile = {"--passphrase-file", "", "FILE",
                                 "encrypt under the passphrase in FILE", kSecret};
constexpr Option kArmor = {"--armor", "-a", "", "write text, not binary"};
constexpr Option kEncryptForce = {"--force", "", "",
                                  "encrypt a key, or replace a key or a read-only file"};

// Conjugate keys share a fingerprint, and each opens what is encrypted to another.
std::vector<scheme::PublicKey> load_recipients(Session& session) {
  std::vector<scheme::PublicKey> keys;
  std::set<scheme::Fingerprint> seen;
  session.keys.for_each(kRecipient, kRecipientList, [&](const scheme::PublicKey& key) {
    if (!seen.insert(key.fingerprint()).second) return;
    format::check_recipient_count(seen.size());
    keys.push_back(key);
  });
  return keys;
}

int run_encrypt(Session& session) {
  const Arguments& arguments = session.arguments;
  std::optional<Bytes> passphrase = read_new_passphrase(arguments, kSealingFile);
  const bool to_keys = !passphrase && !arguments.has(kPassphrase);
  const auto recipients = to_keys ? load_recipients(session) : std::vector<scheme::PublicKey>();
  Input input(arguments.operand_or_stdin());
  Reader& reader = input.reader();
  const bool armored = arguments.has(kArmor);
  Output output = session.outputs.open(armored ? Content::text : Content::binary);
  if (to_keys) {
    refuse_stray_key(arguments, reader, {format::Kind::public_key, format::Kind::secret_key},
                     "each recipient needs its own -r; to encrypt this file, pass --force");
  } else if (!passphrase) {
    passphrase = ask_new_passphrase(kSealingFile);
  }
  // Text that is being typed would land within the armor on the screen.
  if (input.is_terminal() || output.is_terminal()) reader.peek(format::kMaxLineSize);
  input.show_progress("encrypted");
  const format::Encoding encoding = armored ? format::Encoding::armored : format::Encoding::binary;
  if (passphrase) {
    format::encrypt_with_passphrase(*passphrase, reader, output, encoding);
  } else {
    format::encrypt(recipients, reader, output, encoding);
    session.stats.set_items(recipients.size());
  }
  output.commit();
  return 0;
}

}  // namespace

Command encrypt_command() {
  return {"encrypt",
          "Encrypt to public keys (ElGamal), or under a passphrase",
          "-r PUB [-r PUB...] [-R LIST] [--armor] [-o OUT] [FILE]\n"
          "--passphrase [--armor] [-o OUT] [FILE]",
          "xtr encrypt -r bob.pub -o notes.txt.xtr notes.txt\n"
          "tar c photos | xtr encrypt -r alice.pub -r bob.pub > photos.tar.xtr",
          {kRecipient, kRecipientList, kPassphrase, kSealingFile, kArmor, kOutput, kEncryptForce,
           kStats, kStatsFile},
          1,
          run_encrypt,
          {{kPassphrase, kExcludes, kSealingFile},
           {kPassphrase, kExcludes, kRecipient},
           {kPassphrase, kExcludes, kRecipientList},
           {kSealingFile, kExcludes, kRecipient},
           {kSealingFile, kExcludes, kRecipientList}}};
}

}  // namespace xtr::app
