#include "commands/commands.hpp"
#include "session/key_list.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kLine = {"--line", "", "", "print a key line, not JSON"};

int run_pubkey(Session& session) {
  const bool as_line = session.arguments.has(kLine);
  const auto text_of = [&](const scheme::PublicKey& key, format::Layout layout) {
    return as_line ? format::write_key_line(key) + "\n" : format::write_public_key(key, layout);
  };
  const std::string path = session.arguments.operand_or_stdin();
  std::string text;
  std::size_t count = 0;
  const auto alone = [&](ByteView file) {
    const format::KeyFile key = format::KeyReader(session.registry).read(file);
    text = text_of(key.public_key(), format::Layout::indented);
    count = 1;
  };
  if (const std::optional<Bytes> given = key_in_argument(path)) {
    in_file(input_name(path), [&] { alone(*given); });
  } else if (Input input(path); !input.with_reader(is_key_list)) {
    input.with_reader([&](Reader& reader) { alone(take_json(reader)); });
  } else {
    SeenKeys seen;
    std::optional<scheme::PublicKey> first;
    KeyList(path, input, session.registry).for_each([&](const ListedKey& listed) {
      const scheme::PublicKey& key = listed.key.get().public_key();
      return [&, line = text_of(key, format::Layout::one_line)] {
        if (!seen.is_new_var(key)) return;
        if (count++ == 0) first = key;
        text += line;
      };
    });
    if (count == 1 && !as_line) text = format::write_public_key(first.value());
  }

  Output output = session.outputs.open(Content::public_key);
  if (as_line && output.is_terminal()) {
    // A comment must not steer it. Elsewhere the line is data, and stays exact.
    for (const std::string_view line : format::first_entries(as_bytes(text), count)) {
      output.write(escaped(line) + "\n");
    }
    output.commit();
  } else {
    output.commit(text);
  }
  session.stats.set_items(count);
  return 0;
}

}  // namespace

Command pubkey_command() {
  return {"pubkey",
          "Print the public half of a key, or of each in a list",
          "[--line] [KEY | LIST]",
          "xtr pubkey alice.key > alice.pub\nxtr pubkey --line alice.key >> team.keys",
          {kLine, kOutput, kForce, kStats, kStatsFile},
          1,
          run_pubkey};
}

}  // namespace xtr::app
