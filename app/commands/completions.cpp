#include "cli/help.hpp"
#include "commands/commands.hpp"
#include "groups/named.hpp"

namespace xtr::app {
namespace {

template <class Words>
std::string joined(const Words& words) {
  std::string text;
  for (const std::string_view word : words) text += (text.empty() ? "" : " ") + std::string(word);
  return text;
}

// The words that an option's value may be, apart from the names of files.
std::string value_words(const Option& option) {
  if (option.value == "GROUP") return joined(groups::names());
  if (option.value != "METHOD") return joined(choices(option));
  std::vector<std::string_view> names;
  for (const MethodHelp& entry : methods_of(option)) names.push_back(entry.method->name);
  return joined(names);
}

constexpr std::string_view kShells = "bash zsh";

std::string bash(const std::vector<Command>& commands) {
  std::string values;
  std::string options;
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    const std::string name(command.name);
    std::vector<std::string_view> flags;
    for (const Option& option : all_options(command)) {
      flags.push_back(option.name);
      if (!option.alias.empty()) flags.push_back(option.alias);
      const std::string words = value_words(option);
      if (words.empty()) continue;
      values += "    " + name + ":" + std::string(option.name) +
                (option.alias.empty() ? "" : " | " + name + ":" + std::string(option.alias)) +
                ") words='" + words + "' ;;\n";
    }
    options += "    " + name + ":*:-) words='" + joined(flags) + "' ;;\n";
    names.push_back(command.name);
  }
  values += "    completions:completions) words='" + std::string(kShells) + "' ;;\n" +
            "    help:help) words='" + joined(names) + "' ;;\n";
  return "# Completion of xtr for bash. Where no word fits, bash offers files.\n"
         "_xtr() {\n"
         "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "  local words='' prefix=''\n"
         "  # Bash makes three words of --option=value, unless COMP_WORDBREAKS lacks the sign.\n"
         "  if [[ $word == = ]]; then\n"
         "    word=\n"
         "  elif [[ $before == = ]]; then\n"
         "    before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "  elif [[ $word == --*=* ]]; then\n"
         "    before=${word%%=*} prefix=${word%%=*}= word=${word#*=}\n"
         "  fi\n"
         "  local context=${COMP_WORDS[1]}:$before\n"
         "  case $context in\n" +
         values + "  esac\n  case $context:${word:0:1} in\n" + options +
         "  esac\n  if ((COMP_CWORD == 1)); then words='" + joined(names) +
         " help --help --version'; fi\n"
         "  mapfile -t COMPREPLY < <(compgen -P \"$prefix\" -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _xtr xtr\n";
}

// For a description within single quotes, where zsh gives : and [ ] a meaning.
std::string zsh_text(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    if (character == ':' || character == '[' || character == ']') safe += '\\';
    safe += character == '\'' ? "'\\''" : std::string(1, character);
  }
  return safe;
}

std::string zsh_option(const Option& option, std::string_view flag) {
  std::string spec =
      (option.is(kRepeats) ? "*" : "") + std::string(flag) + "[" + zsh_text(option.help) + "]";
  if (option.value == "METHOD") {
    spec += ":METHOD:((";
    for (const MethodHelp& entry : methods_of(option)) {
      spec += std::string(entry.method->name) + "\\:\"" + zsh_text(entry.method->help) + "\" ";
    }
    spec += "))";
  } else if (!option.value.empty()) {
    const std::string words = value_words(option);
    spec += ":" + std::string(option.value) + ":";
    spec += words.empty() ? "_files"
                          : "{compadd " + words + (option.value == "GROUP" ? "; _files}" : "}");
  }
  return "      '" + spec + "' \\\n";
}

std::string zsh(const std::vector<Command>& commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += "  '" + std::string(command.name) + ":" + zsh_text(command.summary) + "'\n";
    cases += "  " + std::string(command.name) + ")\n    _arguments -S \\\n";
    for (const Option& option : all_options(command)) {
      cases += zsh_option(option, option.name);
      if (!option.alias.empty()) cases += zsh_option(option, option.alias);
    }
    cases += "      '*:file:_files' ;;\n";
  }
  return "#compdef xtr\nlocal -a subcommands=(\n" + summaries +
         ")\nif ((CURRENT == 2)); then\n  _describe command subcommands\n  return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in\n" +
         cases + "esac\n";
}

int run_completions(Session& session) {
  const std::string shell = session.arguments.need_operand("the shell, bash or zsh,");
  if (shell != "bash" && shell != "zsh") throw session.arguments.misuse("choose bash or zsh");
  session.outputs.open().commit(shell == "bash" ? bash(all_commands()) : zsh(all_commands()));
  return 0;
}

}  // namespace

Command completions_command() {
  return {"completions",
          "Print the completion script for a shell",
          "bash|zsh",
          "source <(xtr completions bash)",
          {option::kOutput, option::kForce},
          1,
          run_completions};
}

}  // namespace xtr::app
