#include "commands/batch_items.hpp"
#include "commands/commands.hpp"
#include "commands/signing.hpp"
#include "session/blocks.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kBatchForce = {"--force", "", "",
                                "replace a FILE.sig that is read-only or not this key's"};

scheme::Signer signer_for(Session& session, const scheme::SecretKey& key, std::size_t count) {
  return scheme::Signer(
      key, {session.arguments.has(kDeterministic), request_of(session.arguments, count)});
}

int sign_lines(Session& session, const scheme::Purpose& purpose) {
  Input input(session.arguments.operand_or_stdin());
  const scheme::SecretKey key = session.keys.secret_key();
  Output output = session.outputs.open();
  Blocks<Digest> blocks([&] { return next_line_digest(input); }, {session, {&input}});
  const scheme::Signer signer = signer_for(session, key, blocks.count());
  Progress progress("signed", "lines");
  blocks.run(session, progress, [&](const std::vector<Digest>& digests) {
    std::vector<scheme::Message> messages;
    messages.reserve(digests.size());
    for (const Digest& digest : digests) messages.push_back(scheme::Message::detached(digest));
    Bytes text;
    for (const scheme::Signature& signature : signer.sign(messages, purpose)) {
      format::append_signature(text, signature);
    }
    return [&, block = std::move(text)] { output.write(block); };
  });
  output.commit();
  return 0;
}

bool is_detached_by(const scheme::Fingerprint& key, const Occupant& file) {
  const Bytes text = file.start().value_or(Bytes());
  try {
    return format::read_signature(format::Document(text), false).key == key;
  } catch (const Failure&) {
    return false;
  }
}

void write_signature(Session& session, const std::string& path,
                     const scheme::Signature& signature) {
  Bytes text;
  format::append_signature(text, signature);
  const auto objection = [&](const Occupant& file) {
    return is_detached_by(signature.key, file) ? keep_read_only(file)
                                               : "it is not a detached signature by this key";
  };
  session.outputs.open(path, Content::batch_signature, objection).commit(text);
}

int sign_files(Session& session, const scheme::Purpose& purpose) {
  Walk walk = walk_of(session.arguments);
  const scheme::SecretKey key = session.keys.secret_key();
  session.stats.open_file();
  Blocks<WalkedFile> blocks([&] { return walk.next(); });
  const scheme::Signer signer = signer_for(session, key, blocks.count());
  int code = 0;
  std::size_t written = 0;
  Progress progress("signed", "files");
  blocks.run(session, progress, [&](std::vector<WalkedFile>& files) {
    std::vector<scheme::Message> messages;
    for (WalkedFile& file : files) {
      if (const auto digest = digest_of(file))
        messages.push_back(scheme::Message::detached(*digest));
    }
    return [&, block = std::move(files), signatures = signer.sign(messages, purpose)] {
      auto signature = signatures.begin();
      for (const WalkedFile& file : block) {
        try {
          if (file.failure) throw Failure(*file.failure);
          write_signature(session, file.path + std::string(kSignatureEnding), *signature++);
          ++written;
        } catch (const Failure& failure) {
          report(failure);
          code = std::max(code, exit_code(failure.status()));
        }
      }
    };
  });
  if (blocks.count() == 0) {
    warn("there was no file to sign");
  } else {
    note("signed " + std::to_string(written) + " of " + std::to_string(blocks.count()) + " files");
  }
  return code;
}

int run_batch_sign(Session& session) {
  check_batch_form(session.arguments);
  const scheme::Purpose purpose = purpose_of(session.arguments);
  return session.arguments.has(kLines) ? sign_lines(session, purpose)
                                       : sign_files(session, purpose);
}

}  // namespace

Command batch_sign_command() {
  return {
      "batch-sign",
      "Sign many files or lines at once",
      "-k KEY [--files-from LIST [-0]] FILE...\n-k KEY --lines [-o SIGS] [FILE]",
      "xtr batch-sign -k alice.key release/    # writes FILE.sig beside each file\n"
      "xtr batch-sign -k alice.key --lines tokens.txt > tokens.sigs",
      {kKey, kLines, kFilesFrom, kNull, kContext, kDeterministic, kPassphraseFile, kOutput,
       kBatchForce, kMethod, kGroupSize, kMemory, kPrecompute, kThreads, kStats, kStatsFile},
      kAnyNumber,
      run_batch_sign,
      {{kOutput, kNeeds, kLines}, {kLines, kExcludes, kFilesFrom}, {kNull, kNeeds, kFilesFrom}}};
}

}  // namespace xtr::app
