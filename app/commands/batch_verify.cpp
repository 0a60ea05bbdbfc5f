#include <unistd.h>

#include "commands/batch_items.hpp"
#include "commands/commands.hpp"
#include "commands/signing.hpp"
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
  Finding finding = {};
  // With --lines, the signature until it is parsed, and the number of its line.
  std::string text = {};
  std::size_t text_number = 0;
};

// Pairs each line with its signature.
class LineItems {
 public:
  explicit LineItems(const Arguments& arguments)
      : signatures_(arguments.need(kSignatures)), messages_(arguments.operand_or_stdin()) {}

  LiveInputs live(const Session& session) { return {session, {&signatures_, &messages_}}; }

  std::optional<Item> next() {
    if (!unpaired_) unpaired_ = next_line_digest(messages_);
    if (!unpaired_) return std::nullopt;
    const std::optional<std::string_view> line = signatures_.next_entry();
    Item item = {{std::to_string(++number_)}, {{}, std::exchange(unpaired_, std::nullopt)}};
    if (!line) {
      item.finding = {Outcome::no_signature};
      item.file.failure = Failure(Status::refused, "no signature for line " + item.file.path)
                              .in_file(signatures_.name());
      return item;
    }
    item.text = *line;
    item.text_number = signatures_.lines().number();
    if (item.text.size() > kLongestKept) parse(item);
    return item;
  }

  // On any thread.
  void parse(Item& item) const {
    if (item.text.empty()) return;
    try {
      item.claim.signature = format::parse_signature(std::exchange(item.text, {}));
      scheme::check_kind(item.claim.signature, false);
    } catch (const Failure& failure) {
      item.claim = {};
      item.finding = {Outcome::bad};
      item.file.failure =
          failure.in_member("line " + std::to_string(item.text_number)).in_file(signatures_.name());
    }
  }

  void check_none_left() {
    if (!signatures_.next_entry()) return;
    throw Failure(Status::refused, signatures_.name() + ": there are more signatures than lines");
  }

 private:
  // Thousands of items wait for the workers, and a line may have a megabyte.
  static constexpr std::size_t kLongestKept = 1024;

  Input signatures_;
  Input messages_;
  std::optional<Digest> unpaired_;  // It outlasts a pause in the signatures.
  std::size_t number_ = 0;
};

// What has no signature is not opened, and a missing file is not blamed on its signature.
void load_claim(Item& item) {
  const std::string& path = item.file.path;
  if (item.file.is_stray_signature) item.finding = {Outcome::missing};
  item.claim.digest = digest_of(item.file, [&] {
    if (access(path.c_str(), F_OK) != 0) throw system_failure(input_name(path), "open");
    const std::string signature = path + std::string(kSignatureEnding);
    try {
      item.claim.signature =
          load_signature(signature, false, Input::Role::batch_item, Input::Accept::regular_file);
    } catch (const Failure& failure) {
      item.finding = Finding::of_unloaded(signature, failure);
      throw;
    }
  });
}

// Leaves a finding in each item, and a failure in each that does not hold.
void settle(const scheme::Verifier& verifier, const scheme::Purpose& purpose,
            std::vector<Item>& items, const std::optional<LineItems>& lines) {
  std::vector<scheme::Claim> claims;
  claims.reserve(items.size());
  for (Item& item : items) {
    lines ? lines->parse(item) : load_claim(item);
    if (!item.file.failure) claims.push_back(std::move(item.claim));
  }
  const std::vector<scheme::Verdict> verdicts = verifier.verify_var(claims, purpose);
  std::size_t judged = 0;
  for (Item& item : items) {
    if (item.file.failure) continue;
    item.finding = Finding::of(claims[judged], verdicts[judged]);
    if (const std::optional<Failure>& failure = verdicts[judged++].failure) {
      item.file.failure = Failure(Status::refused, failure->what())
                              .in_file((lines ? "line " : "") + item.file.path);
    }
  }
}

std::string verdicts_of(const Arguments& arguments, const std::vector<Item>& items) {
  const bool quiet = arguments.has(kQuiet);
  const bool json = arguments.has(kJsonVerdicts);
  std::string text;
  for (const Item& item : items) {
    if (quiet && !item.file.failure) continue;
    const std::string name = input_name(item.file.path);
    text += json ? item.finding.json_line(name)
                 : escaped(name) + (item.file.failure ? ": FAILED\n" : ": OK\n");
  }
  return text;
}

int run_batch_verify(Session& session) {
  const Arguments& arguments = session.arguments;
  check_batch_form(arguments);
  const scheme::Purpose purpose = purpose_of(arguments);
  const std::vector<scheme::PublicKey> keys = session.keys.trusted();
  std::optional<LineItems> lines;
  if (arguments.has(kLines)) lines.emplace(arguments);
  Walk walk = walk_of(arguments);
  Output output = session.outputs.open();
  Blocks<Item> blocks(
      [&]() -> std::optional<Item> {
        if (lines) return lines->next();
        std::optional<WalkedFile> file = walk.next();
        return file ? std::optional(Item{std::move(*file)}) : std::nullopt;
      },
      lines ? lines->live(session) : LiveInputs());

  const scheme::Verifier verifier(keys, request_of(arguments, blocks.count()));
  std::size_t failed = 0;
  bool any_bad = false;
  Progress progress("checked", lines ? "lines" : "files");
  blocks.run(session, progress, [&](std::vector<Item>& items) {
    settle(verifier, purpose, items, lines);
    std::string verdicts = verdicts_of(arguments, items);
    std::erase_if(items, [](const Item& item) { return !item.file.failure; });
    return [&, failures = std::move(items), text = std::move(verdicts)] {
      for (const Item& item : failures) {
        report(*item.file.failure);
        any_bad = any_bad || item.finding.outcome == Outcome::bad;
      }
      failed += failures.size();
      output.write(text);
    };
  });
  output.commit();
  if (lines) lines->check_none_left();
  if (blocks.count() == 0) throw Failure(Status::refused, "there was nothing to verify");
  if (failed == 0) return 0;
  throw Failure(
      Status::refused, std::to_string(failed) + " of " + std::to_string(blocks.count()) + " failed",
      any_bad ? "a bad signature or its message has been changed, or it was made in another context"
              : "");
}

}  // namespace

Command batch_verify_command() {
  return {
      "batch-verify",
      "Check the signatures of many files or lines",
      "-p PUB [--files-from LIST [-0]] FILE...\n-p PUB --lines -s SIGS [FILE]",
      "xtr batch-verify -p alice.pub release/\n"
      "xtr batch-verify -q -p alice.pub --lines -s tokens.sigs tokens.txt    # failures only",
      {kTrusted, kTrustedList, kLines, kSignatures, kFilesFrom, kNull, kContext, kJsonVerdicts,
       kOutput, kForce, method_option(kDoubleMethod), kIgnoredDeterministic, kThreads, kStats,
       kStatsFile},
      kAnyNumber,
      run_batch_verify,
      {{kSignatures, kNeeds, kLines}, {kLines, kExcludes, kFilesFrom}, {kNull, kNeeds, kFilesFrom}},
      true};
}

}  // namespace xtr::app
