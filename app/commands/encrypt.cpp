#include <algorithm>

#include "commands/commands.hpp"
#include "format/container.hpp"
#include "io/walk.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kRecipient = {"--recipient", "-r", "PUB", "encrypt to PUB; may be repeated",
                               kRepeats};
constexpr Option kRecipientList = {"--recipients-file", "-R", "LIST",
                                   "and to the key files that LIST names, one a line", kRepeats};
constexpr Option kArmor = {"--armor", "-a", "", "write text, not binary"};
constexpr Option kEncryptForce = {"--force", "", "",
                                  "encrypt a key, or replace a key or a read-only file"};

struct Recipient {
  std::string path;
  std::string place = {};  // In a list.
};

std::vector<Recipient> named_recipients(const Arguments& arguments) {
  if (!arguments.has(kRecipientList)) arguments.need(kRecipient);
  std::vector<Recipient> recipients;
  for (const std::string& path : arguments.all(kRecipient)) recipients.push_back({path});
  for (const std::string& path : arguments.all(kRecipientList)) {
    NameList list(path, NameList::Separator::newline);
    const std::size_t before = recipients.size();
    in_file(input_name(path), [&] {
      while (std::optional<std::string> name = list.next()) {
        recipients.push_back({std::move(*name), list.place()});
        format::check_recipient_count(recipients.size());
      }
      validate(recipients.size() > before, "it names no recipient");
    });
  }
  format::check_recipient_count(recipients.size());
  return recipients;
}

scheme::PublicKey load(Session& session, const Recipient& recipient) {
  try {
    return session.keys.public_key(recipient.path);
  } catch (const Failure& failure) {
    if (recipient.place.empty()) throw;
    throw Failure(failure.status(), recipient.place + ": " + failure.what(), failure.hint());
  }
}

std::vector<scheme::PublicKey> load_recipients(Session& session) {
  std::vector<scheme::PublicKey> keys;
  const std::vector<Recipient> recipients = named_recipients(session.arguments);
  for (const Recipient& recipient : recipients) {
    const scheme::PublicKey& key = keys.emplace_back(load(session, recipient));
    const auto first = std::find_if(keys.begin(), keys.end(), [&](const scheme::PublicKey& other) {
      return other.fingerprint() == key.fingerprint();
    });
    in_file(input_name(recipient.path), [&] {
      validate(&*first == &key, "it is the same key as " + recipients[first - keys.begin()].path,
               "name each recipient once");
    });
  }
  return keys;
}

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::vector<scheme::PublicKey> recipients = load_recipients(session);
  Input input(arguments.operand_or_stdin());
  Reader& reader = input.reader();
  const bool armored = arguments.has(kArmor);
  Output output = session.outputs.open(armored ? Content::text : Content::binary);
  refuse_stray_key(arguments, reader, {format::Kind::public_key, format::Kind::secret_key},
                   "each recipient needs its own -r; to encrypt this file, pass --force");
  // Text that is being typed would land within the armor on the screen.
  if (input.is_terminal() || output.is_terminal()) reader.peek(format::kMaxLineSize);
  input.show_progress("encrypted");
  format::encrypt(recipients, reader, output,
                  armored ? format::Encoding::armored : format::Encoding::binary);
  output.commit();
  session.stats.set_items(recipients.size());
  return 0;
}

}  // namespace

Command encrypt_command() {
  return {"encrypt",
          "Encrypt to one or more public keys (ElGamal)",
          "-r PUB [-r PUB...] [-R LIST] [--armor] [-o OUT] [FILE]",
          "xtr encrypt -r bob.pub -o notes.txt.xtr notes.txt\n"
          "tar c photos | xtr encrypt -r alice.pub -r bob.pub > photos.tar.xtr",
          {kRecipient, kRecipientList, kArmor, kOutput, kEncryptForce, kStats, kStatsFile},
          1,
          run};
}

}  // namespace xtr::app
