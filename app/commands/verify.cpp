#include <unistd.h>

#include "commands/commands.hpp"
#include "core/hex.hpp"
#include "io/walk.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kSignature = {"--signature", "-s", "SIG", "the signature (default: FILE.sig)"};
constexpr Option kRecover = {"--recover", "", "",
                             "check a signature that holds its message, then print that"};

void recover(Session& session, const scheme::Verifier& verifier) {
  const Arguments& arguments = session.arguments;
  const std::string path = arguments.get(kSignature).value_or(arguments.operand_or_stdin());
  const scheme::Claim claim = {load_signature(path, true), std::nullopt};
  const Bytes message = in_file(input_name(path), [&] { return verifier.verify_var(claim); });
  session.outputs.open(Content::message).commit(message);
}

void verify_detached(Session& session, const scheme::Verifier& verifier) {
  const Arguments& arguments = session.arguments;
  const std::string path = arguments.operand_or_stdin();
  const std::string signature_path =
      arguments.get(kSignature).value_or(path + std::string(kSignatureEnding));
  Input input(path);
  if (!arguments.has(kSignature) && path.ends_with(kSignatureEnding) &&
      access(signature_path.c_str(), F_OK) != 0) {
    throw Failure(Status::invalid,
                  path + ": this is named like a signature, not like a signed file",
                  "name the file that it signs, or if it holds its message, use --recover");
  }
  const auto accept =
      arguments.has(kSignature) ? Input::Accept::anything : Input::Accept::regular_file;
  scheme::Claim claim = {load_signature(signature_path, false, Input::Role::protected_file, accept),
                         std::nullopt};
  input.show_progress("read");
  claim.digest = sha256(input);
  const scheme::Verdict verdict = verifier.verify_var({&claim, 1}).front();
  if (verdict.failure) {
    const bool malformed = verdict.failure->status() == Status::invalid;
    throw verdict.failure->in_file(malformed ? input_name(signature_path) : input.name());
  }
  note(input.name() + ": good signature by " + to_hex(claim.signature.key));
}

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.has(kRecover) && arguments.has(kSignature) && !arguments.operands().empty()) {
    throw arguments.misuse("--recover takes the signature alone, and no FILE");
  }
  if (!arguments.has(kRecover) && !arguments.has(kSignature) &&
      arguments.operand_or_stdin() == "-") {
    throw arguments.misuse("a message on standard input needs -s SIG");
  }
  const std::vector<scheme::PublicKey> keys = session.keys.trusted();
  const scheme::Verifier verifier(keys, request_of(arguments));
  arguments.has(kRecover) ? recover(session, verifier) : verify_detached(session, verifier);
  return 0;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check a signature",
          "-p PUB [-s SIG] [FILE]\n-p PUB --recover [-o OUT] [SIG]",
          "xtr verify -p alice.pub report.pdf    # reads report.pdf.sig\n"
          "xtr verify -p alice.pub --recover order.sig",
          {kTrusted, kSignature, kRecover, kOutput, kForce, method_option(kDoubleMethod), kStats,
           kStatsFile},
          1,
          run,
          {{kOutput, kNeeds, kRecover}},
          true};
}

}  // namespace xtr::app
