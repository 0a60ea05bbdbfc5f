#include "commands/commands.hpp"
#include "commands/folders.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kRecover = {"--recover", "", "",
                             "put the message, of up to 1 MiB, in the signature"};

void sign_file(Session& session) {
  const Arguments& arguments = session.arguments;
  const scheme::Purpose purpose = purpose_of(arguments);
  Input input(arguments.operand_or_stdin());
  const scheme::Signer signer(session.keys.secret_key(),
                              {arguments.has(kDeterministic), request_of(arguments)});
  Output output = session.outputs.open();
  input.show_progress("read");
  if (arguments.has(kRecover)) {
    refuse_stray_key(arguments, input.reader(), {format::Kind::secret_key},
                     "the signature would show it to anyone; if that is meant, pass --force");
  }
  Bytes text;
  input.with_reader([&](Reader& reader) {
    const auto message =
        arguments.has(kRecover)
            ? scheme::Message::recoverable(reader.take(scheme::kMaxRecoverableSize + 1))
            : scheme::Message::detached(sha256(input));
    format::append_signature(text, signer.sign(message, purpose));
  });
  output.commit(text);
}

int run_sign(Session& session) {
  const std::string path = session.arguments.operand_or_stdin();
  if (is_folder(path) && session.arguments.has(kRecover)) {
    throw session.arguments.misuse("--recover takes a file, not a folder");
  }
  is_folder(path) ? sign_folder(session, path) : sign_file(session);
  return 0;
}

}  // namespace

Command sign_command() {
  return {"sign",
          "Sign a file or a folder (Nyberg-Rueppel)",
          "-k KEY [--recover] [--deterministic] [-o SIG] [FILE]\n-k KEY [-o MANIFEST] DIR",
          "xtr sign -k alice.key -o report.pdf.sig report.pdf\n"
          "xtr sign -k alice.key -o release.sig release/\n"
          "echo 'pay 10' | xtr sign -k alice.key --recover > order.sig",
          {kKey, kRecover, kContext, kDeterministic, kPassphraseFile, kOutput, kForce, kMethod,
           kThreads, kStats, kStatsFile},
          1,
          run_sign};
}

}  // namespace xtr::app
