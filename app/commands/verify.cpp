#include <unistd.h>

#include "commands/commands.hpp"
#include "commands/folders.hpp"
#include "io/tree.hpp"
#include "io/walk.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kSignature = {"--signature", "-s", "SIG",
                               "the signature or manifest (default: FILE.sig, DIR.sig)"};
constexpr Option kRecover = {"--recover", "", "",
                             "check a signature that holds its message, then print that"};

void recover(Session& session, const scheme::Verifier& verifier) {
  const Arguments& arguments = session.arguments;
  const scheme::Purpose purpose = purpose_of(arguments);
  const std::string path = arguments.get(kSignature).value_or(arguments.operand_or_stdin());
  const scheme::Claim claim = {load_signature(path, true), std::nullopt};
  const Bytes message =
      in_file(input_name(path), [&] { return verifier.verify_var(claim, purpose); });
  session.outputs.open(Content::message).commit(message);
}

// The check of one file or folder. Whichever way it ends, its finding says how far it came.
class Check {
 public:
  Check(Session& session, const scheme::Verifier& verifier)
      : session_(session), verifier_(verifier) {}

  void run() {
    try {
      is_folder(path_) ? check_folder() : check_file();
    } catch (const Failure& failure) {
      // A folder's differences have had lines of their own.
      if (failure.status() != Status::usage && finding_.outcome != Outcome::ok) print_json();
      throw;
    }
    print_json();
    if (arguments_.has(kJsonVerdicts)) return;
    note(input_name(path_) + ": good signature by " + finding_.signer() + extent_);
  }

 private:
  template <class Action>
  auto read_signature_file(Action action) {
    const auto accept =
        arguments_.has(kSignature) ? Input::Accept::anything : Input::Accept::regular_file;
    try {
      return read_input(signature_path_, action, Input::Role::protected_file, accept);
    } catch (const Failure& failure) {
      finding_ = Finding::of_unloaded(signature_path_, failure);
      if (finding_.outcome != Outcome::no_signature || arguments_.has(kSignature)) throw;
      throw Failure(failure.status(), failure.what(), "if it is elsewhere, name it with -s");
    }
  }

  // `signed_name` is that of the file to blame for a bad signature.
  void judge(const scheme::Claim& claim, const scheme::Purpose& purpose,
             const std::string& signed_name) {
    const scheme::Verdict verdict = verifier_.verify_var({&claim, 1}, purpose).front();
    finding_ = Finding::of(claim, verdict);
    if (!verdict.failure) return;
    const bool malformed = verdict.failure->status() == Status::invalid;
    throw verdict.failure->in_file(malformed ? input_name(signature_path_) : signed_name);
  }

  void check_file() {
    const scheme::Purpose purpose = purpose_of(arguments_);
    Input input(path_);
    if (arguments_.has(kIgnoreMissing)) throw arguments_.misuse("--ignore-missing needs a folder");
    if (!arguments_.has(kSignature) && path_.ends_with(kSignatureEnding) &&
        access(signature_path_.c_str(), F_OK) != 0) {
      finding_ = {Outcome::no_signature};
      throw Failure(Status::invalid,
                    path_ + ": this is named like a signature, not like a signed file",
                    "name the file or folder that it signs, or if it holds its message, use "
                    "--recover");
    }
    const scheme::Signature signature = read_signature_file([](Reader& reader) {
      return format::read_signature(format::Document(take_json(reader)), false);
    });
    input.show_progress("read");
    judge({signature, sha256(input)}, purpose, input.name());
  }

  void check_folder() {
    const scheme::Purpose purpose = purpose_of(arguments_, scheme::Purpose::Subject::folder);
    const format::ManifestFile file =
        read_signature_file([](Reader& reader) { return format::ManifestFile(reader); });
    const std::string name = input_name(signature_path_);
    judge(file.claim(), purpose, name);
    const Finding good = finding_;
    finding_.outcome = Outcome::bad;
    const format::Manifest& manifest = *in_file(name, [&] { return &file.manifest(); });
    finding_.outcome = Outcome::unreadable;
    const Tree tree(path_);
    TreeWalk walk = walk_beside(tree, manifest, signature_path_);
    finding_ = good;
    extent_ = ", for " + compare_folder(session_, tree, walk, manifest, good);
  }

  void print_json() {
    if (arguments_.has(kJsonVerdicts)) session_.outputs.open().commit(finding_.json_line(path_));
  }

  std::string default_signature_path() const {
    return path_.substr(0, std::max<std::size_t>(path_.find_last_not_of('/') + 1, 1)) +
           std::string(kSignatureEnding);
  }

  Session& session_;
  const scheme::Verifier& verifier_;
  const Arguments& arguments_ = session_.arguments;
  std::string path_ = arguments_.operand_or_stdin();
  std::string signature_path_ = arguments_.get(kSignature).value_or(default_signature_path());
  Finding finding_;
  std::string extent_;
};

int run_verify(Session& session) {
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
  arguments.has(kRecover) ? recover(session, verifier) : Check(session, verifier).run();
  return 0;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check the signature of a file or a folder",
          "-p PUB [-s SIG] [FILE]\n-p PUB [-s MANIFEST] [--ignore-missing] DIR\n-p PUB --recover "
          "[-o OUT] [SIG]",
          "xtr verify -p alice.pub report.pdf    # reads report.pdf.sig\n"
          "xtr verify -p alice.pub release/      # reads release.sig\n"
          "xtr verify -p alice.pub --recover order.sig",
          {kTrusted, kTrustedList, kSignature, kRecover, kContext, kIgnoreMissing, kJsonVerdicts,
           kOutput, kForce, method_option(kDoubleMethod), kThreads, kStats, kStatsFile},
          1,
          run_verify,
          {{kOutput, kNeeds, kRecover},
           {kJsonVerdicts, kExcludes, kRecover},
           {kIgnoreMissing, kExcludes, kRecover}},
          true};
}

}  // namespace xtr::app
