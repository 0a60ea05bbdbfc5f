#include "commands/commands.hpp"
#include "format/signature_file.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kRecover = {"--recover", "", "",
                             "put the message, of up to 1 MiB, in the signature"};

int run(Session& session) {
  const Arguments& arguments = session.arguments();
  arguments.need(kKey);
  Input input(arguments.operand_or_stdin());
  const scheme::Signer signer(session.load_secret_key(),
                              {arguments.has(kDeterministic), session.plan()});
  const std::unique_ptr<Output> output = session.open_output(Content::text);
  input.show_progress("read");
  Reader reader(input);
  if (arguments.has(kRecover)) {
    refuse_stray_key(arguments, reader, {format::Kind::secret_key},
                     "the signature would show it to anyone; if that is meant, pass --force");
  }
  Bytes text;
  format::append_signature(text, in_file(input.name(), [&] {
                             return signer.sign(arguments.has(kRecover)
                                                    ? scheme::Message::recoverable(reader.take(
                                                          scheme::kMaxRecoverableSize + 1))
                                                    : scheme::Message::detached(sha256(input)));
                           }));
  output->write(text);
  output->commit();
  return 0;
}

}  // namespace

Command sign_command() {
  return {"sign",
          "Sign a file (Nyberg-Rueppel)",
          "-k KEY [--recover] [--deterministic] [-o SIG] [FILE]",
          "xtr sign -k alice.key -o report.pdf.sig report.pdf\n"
          "echo 'pay 10' | xtr sign -k alice.key --recover > order.sig",
          {kKey, kRecover, kDeterministic, kPassphraseFile, kOutput, kForce, kMethod, kStats,
           kStatsFile},
          1,
          run};
}

}  // namespace xtr::app
