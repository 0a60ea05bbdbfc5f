#include <unistd.h>

#include "commands/batch_items.hpp"
#include "commands/commands.hpp"
#include "session/blocks.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kSignatures = {"--signature", "-s", "SIGS",
                                "with --lines: the signatures, one a line"};
constexpr Option kIgnoredDeterministic = {"--deterministic", "", "",
                                          "no effect: both kinds of signature verify alike"};

struct Item {
  WalkedFile file;  // With --lines, its path is the line's number.
  scheme::Claim claim = {};
};

// Pairs each line with its signature.
class LineItems {
 public:
  explicit LineItems(const Arguments& arguments)
      : signatures_(arguments.need(kSignatures)), messages_(arguments.operand_or_stdin()) {}

  std::optional<Item> next() {
    const std::optional<Digest> digest = next_line_digest(messages_);
    if (!digest) return std::nullopt;
    Item item = {{std::to_string(++number_), std::nullopt}, {{}, digest}};
    const std::optional<std::string_view> line = signatures_.next_entry();
    try {
      if (!line) throw Failure(Status::refused, "no signature for line " + item.file.path);
      item.claim.signature = format::read_signature(format::Document(as_bytes(*line)), false);
    } catch (const Failure& failure) {
      item.file.failure = (line ? failure.in_member(signatures_.lines().place()) : failure)
                              .in_file(signatures_.name());
    }
    return item;
  }

  void check_none_left() {
    if (!signatures_.next_entry()) return;
    throw Failure(Status::refused, signatures_.name() + ": there are more signatures than lines");
  }

 private:
  Input signatures_;
  Input messages_;
  std::size_t number_ = 0;
};

// What has no signature is not opened, and a missing file is not blamed on its signature.
void load_claim(Item& item) {
  const std::string& path = item.file.path;
  item.claim.digest = digest_of(item.file, [&] {
    if (access(path.c_str(), F_OK) != 0) throw system_failure(input_name(path), "open");
    item.claim.signature = load_signature(path + std::string(kSignatureEnding), false,
                                          Input::Role::batch_item, Input::Accept::regular_file);
  });
}

// Leaves a failure in each item that does not hold.
void settle(const scheme::Verifier& verifier, std::vector<Item>& items, bool from_lines) {
  std::vector<scheme::Claim> claims;
  for (Item& item : items) {
    if (!from_lines) load_claim(item);
    if (!item.file.failure) claims.push_back(std::move(item.claim));
  }
  const std::vector<scheme::Verdict> verdicts = verifier.verify_var(claims);
  auto verdict = verdicts.begin();
  for (Item& item : items) {
    if (item.file.failure) continue;
    if (const std::optional<Failure>& failure = (verdict++)->failure) {
      item.file.failure = Failure(Status::refused, failure->what())
                              .in_file((from_lines ? "line " : "") + item.file.path);
    }
  }
}

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  check_batch_form(arguments);
  const std::vector<scheme::PublicKey> keys = session.keys.trusted();
  std::optional<LineItems> lines;
  if (arguments.has(kLines)) lines.emplace(arguments);
  Walk walk = walk_of(arguments);
  Output output = session.outputs.open();
  Blocks<Item> blocks([&]() -> std::optional<Item> {
    if (lines) return lines->next();
    std::optional<WalkedFile> file = walk.next();
    return file ? std::optional(Item{std::move(*file)}) : std::nullopt;
  });

  const scheme::Verifier verifier(keys, request_of(arguments, blocks.count()));
  std::size_t failed = 0;
  Progress progress("checked", lines ? "lines" : "files");
  blocks.run(session, progress, [&](std::vector<Item>& items) {
    settle(verifier, items, lines.has_value());
    return [&, block = std::move(items)] {
      std::string text;
      for (const Item& item : block) {
        if (item.file.failure) report(*item.file.failure);
        failed += item.file.failure ? 1 : 0;
        if (item.file.failure || !arguments.has(kQuiet)) {
          text += escaped(item.file.path) + (item.file.failure ? ": FAILED\n" : ": OK\n");
        }
      }
      output.write(text);
    };
  });
  output.commit();
  if (lines) lines->check_none_left();
  if (blocks.count() == 0) throw Failure(Status::refused, "there was nothing to verify");
  if (failed == 0) return 0;
  throw Failure(Status::refused,
                std::to_string(failed) + " of " + std::to_string(blocks.count()) + " failed");
}

}  // namespace

Command batch_verify_command() {
  return {
      "batch-verify",
      "Check the signatures of many files or lines",
      "-p PUB [--files-from LIST [-0]] FILE...\n-p PUB --lines -s SIGS [FILE]",
      "xtr batch-verify -p alice.pub release/\n"
      "xtr batch-verify -q -p alice.pub --lines -s tokens.sigs tokens.txt    # failures only",
      {kTrusted, kLines, kSignatures, kFilesFrom, kNull, kOutput, kForce,
       method_option(kDoubleMethod), kIgnoredDeterministic, kThreads, kStats, kStatsFile},
      kAnyNumber,
      run,
      {{kSignatures, kNeeds, kLines}, {kLines, kExcludes, kFilesFrom}, {kNull, kNeeds, kFilesFrom}},
      true};
}

}  // namespace xtr::app
