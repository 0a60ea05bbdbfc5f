#include "commands/commands.hpp"

#include "format/key_line.hpp"

namespace xtr::app {

std::vector<Command> all_commands() {
  return {keygen_command(),     pubkey_command(),       passwd_command(),  dh_command(),
          encrypt_command(),    decrypt_command(),      sign_command(),    verify_command(),
          batch_sign_command(), batch_verify_command(), inspect_command(), import_command(),
          export_command(),     groups_command(),       params_command(),  exp_command(),
          bench_command(),      completions_command()};
}

void refuse_stray_key(const Arguments& arguments, Reader& file,
                      std::initializer_list<format::Kind> kinds, const std::string& hint) {
  const std::string path = arguments.operand_or_stdin();
  if (path == "-" || arguments.has(option::kForce)) return;
  const ByteView start = file.peek(format::kLargerThanAnyKey);
  if (!format::resembles_key(start)) return;
  format::Kind kind = format::Kind::public_key;
  try {
    if (!format::starts_with_key_line(start)) kind = format::Document(start).kind();
  } catch (const Failure&) {
    // A file that only holds a key, such as a backup, may be encrypted, but not published.
    const bool is_ours = as_text(start).starts_with('{');
    if (!format::resembles_secret_key(start) || !(is_ours || arguments.command() == "sign")) return;
    kind = format::Kind::secret_key;
  }
  if (std::ranges::find(kinds, kind) == kinds.end()) return;
  throw refusal(
      path,
      "the file to " + std::string(arguments.command()) + " is " + std::string(description(kind)),
      hint);
}

}  // namespace xtr::app
