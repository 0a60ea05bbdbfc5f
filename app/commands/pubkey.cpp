#include "commands/commands.hpp"

namespace xtr::app {
namespace {

using namespace option;

int run(Session& session) {
  std::string text;
  read_document(session.arguments().operand_or_stdin(), [&](const format::Document& document) {
    text = format::write_public_key(format::KeyFile(document, session.registry()).public_key());
  });
  session.print(Content::public_key, as_bytes(text));
  return 0;
}

}  // namespace

Command pubkey_command() {
  return {"pubkey",
          "Print the public half of a key",
          "[KEY]",
          "xtr pubkey alice.key > alice.pub",
          {kOutput, kForce, kStats, kStatsFile},
          1,
          run};
}

}  // namespace xtr::app
