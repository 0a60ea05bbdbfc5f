#include <unistd.h>

#include "blocks.hpp"
#include "commands/batch_items.hpp"
#include "commands/commands.hpp"
#include "format/signature_file.hpp"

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
      : input_(arguments.need(kSignatures)), digests_(arguments) {}

  std::optional<Item> next() {
    const std::optional<Digest> digest = digests_.next();
    if (!digest) return std::nullopt;
    Item item = {{std::to_string(++number_), std::nullopt}, {{}, digest}};
    const std::optional<std::string_view> line = next_signature();
    try {
      if (!line) throw Failure(Status::refused, "no signature for line " + item.file.path);
      item.claim.signature = format::read_signature(format::Document(as_bytes(*line)), false);
    } catch (const Failure& failure) {
      item.file.failure =
          (line ? failure.in_member(lines_.place()) : failure).in_file(input_.name());
    }
    return item;
  }

  void check_none_left() {
    if (!next_signature()) return;
    throw Failure(Status::refused, input_.name() + ": there are more signatures than lines");
  }

 private:
  std::optional<std::string_view> next_signature() {
    return in_file(input_.name(), [&] { return lines_.next_entry(); });
  }

  Input input_;
  Reader reader_{input_};
  format::Lines lines_{reader_};
  LineDigests digests_;
  std::size_t number_ = 0;
};

void load_claim(Item& item) {
  try {
    if (item.file.failure) throw Failure(*item.file.failure);
    // What has no signature is not opened, and a missing file is not blamed on its signature.
    if (access(item.file.path.c_str(), F_OK) != 0) {
      throw system_failure(input_name(item.file.path), "open");
    }
    read_document(
        item.file.path + std::string(kSignatureEnding),
        [&](const format::Document& document) {
          item.claim.signature = format::read_signature(document, false);
        },
        Input::Role::batch_item, Input::Accept::regular_file);
    item.claim.digest = digest_of(item.file);
  } catch (const Failure& failure) {
    fail_item(item.file, failure);
  }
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
  const Arguments& arguments = session.arguments();
  check_batch_form(arguments);
  arguments.only_with(kLines, {kSignatures});
  const std::vector<scheme::PublicKey> keys = session.load_trusted_keys();
  std::optional<LineItems> lines;
  if (arguments.has(kLines)) lines.emplace(arguments);
  Walk walk = walk_of(arguments);
  const std::unique_ptr<Output> output = session.open_output(Content::text);
  Blocks<Item> blocks([&]() -> std::optional<Item> {
    if (lines) return lines->next();
    std::optional<WalkedFile> file = walk.next();
    return file ? std::optional(Item{std::move(*file)}) : std::nullopt;
  });

  const scheme::Verifier verifier(keys, session.plan(blocks.count()));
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
      output->write(text);
    };
  });
  output->commit();
  if (lines) lines->check_none_left();
  if (blocks.count() == 0) throw Failure(Status::refused, "there was nothing to verify");
  if (failed == 0) return 0;
  throw Failure(Status::refused,
                std::to_string(failed) + " of " + std::to_string(blocks.count()) + " failed");
}

}  // namespace

Command batch_verify_command() {
  return {"batch-verify",
          "Check the signatures of many files or lines",
          "-p PUB [--files-from LIST [-0]] FILE...\n-p PUB --lines -s SIGS [FILE]",
          "xtr batch-verify -p alice.pub release/\n"
          "xtr batch-verify -q -p alice.pub --lines -s tokens.sigs tokens.txt    # failures only",
          {kTrusted, kLines, kSignatures, kFilesFrom, kNull, kOutput, kForce, kMethod,
           kIgnoredDeterministic, kThreads, kStats, kStatsFile},
          kAnyNumber,
          run,
          true};
}

}  // namespace xtr::app
