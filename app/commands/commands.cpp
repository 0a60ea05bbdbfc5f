#include "commands/commands.hpp"

namespace xtr::app {

std::vector<Command> all_commands() {
  return {keygen_command(),     pubkey_command(),       passwd_command(),  dh_command(),
          encrypt_command(),    decrypt_command(),      sign_command(),    verify_command(),
          batch_sign_command(), batch_verify_command(), inspect_command(), import_command(),
          export_command(),     groups_command(),       params_command(),  exp_command(),
          bench_command(),      completions_command()};
}

std::string need_operand(const Arguments& arguments, std::string_view what) {
  if (arguments.operands().empty()) throw arguments.misuse(std::string(what) + " is missing");
  return arguments.operands().front();
}

}  // namespace xtr::app
