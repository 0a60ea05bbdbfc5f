#include <unistd.h>

#include "arith/cpu.hpp"
#include "cli/help.hpp"
#include "cli/suggest.hpp"
#include "cli/words.hpp"
#include "commands/commands.hpp"
#include "start_up.hpp"

namespace xtr::app {
namespace {

int print(const std::string& text) {
  Output("-", Content::text).commit(text);
  return 0;
}

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  refuse_secret_key(name);
  hide_if_secret(name, false, "...");
  throw Failure(Status::usage,
                name.starts_with('-') ? "a command must come before the options"
                                      : "there is no command '" + input_name(name) + "'",
                suggestion(name, names) + "`xtr --help` lists the commands");
}

int run_command(const Command& command, std::span<const std::string> words) {
  const Arguments arguments(command, words);
  if (arguments.has(option::kHelp) || arguments.has(option::kVersion)) {
    if (command.verifies && words.size() > 1) {
      throw Failure(Status::usage,
                    "nothing was verified: --help and --version go with no other argument",
                    "if it is the name of a file, put -- before it");
    }
    return print(arguments.has(option::kHelp) ? help(command) : version_text());
  }
  prepare_libcrypto(command.name);
  // With --stats, a script may take all of standard error for JSON.
  set_quiet(arguments.has(option::kQuiet) ||
            (arguments.has(option::kStats) && isatty(STDERR_FILENO) == 0));
  Session session{arguments};
  int code = 0;
  try {
    code = command.run(session);
  } catch (const Failure& failure) {
    // A no is an answer, and its cost is reported like that of a yes.
    if (failure.status() != Status::refused) throw;
    report(failure);
    code = exit_code(Status::refused);
  }
  session.stats.report(session.registry);
  return code;
}

int run(std::span<const std::string> words) {
  if (!is_cpu_limit_known()) {
    throw Failure(Status::usage, "XTR_CPU has a value that is not known",
                  "set it to portable or avx2, or unset it");
  }
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    tell(overview(commands));
    return exit_code(Status::usage);
  }
  const bool wants_help = words[0] == "--help" || words[0] == "-h" || words[0] == "help";
  if (wants_help && words.size() == 1) return print(overview(commands));
  if (wants_help && words.size() == 2) return print(help(find_command(commands, words[1])));
  if (words[0] == "--version" && words.size() == 1) return print(version_text());
  return run_command(find_command(commands, words[0]), words.subspan(1));
}

}  // namespace
}  // namespace xtr::app

int main(int argc, char** argv) {
  using namespace xtr;
  try {
    app::prepare_process();
    return app::run(std::vector<std::string>(argv + std::min(argc, 1), argv + argc));
  } catch (const Failure& failure) {
    app::report(failure);
    return app::exit_code(failure.status());
  } catch (const app::ClosedPipe&) {
  } catch (const std::bad_alloc&) {
    app::tell("xtr: error: out of memory\n");
  } catch (const std::exception& error) {
    app::report(Failure(Status::io, error.what()));
  }
  return app::exit_code(Status::io);
}
