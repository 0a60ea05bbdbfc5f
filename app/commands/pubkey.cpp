#include "commands/commands.hpp"

namespace xtr::app {
namespace {

using namespace option;

int run(Session& session) {
  const format::KeyFile file = session.keys.file_of_any_strength(
      session.arguments.operand_or_stdin(), {format::Kind::public_key, format::Kind::secret_key});
  session.outputs.open(Content::public_key).commit(format::write_public_key(file.public_key()));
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
