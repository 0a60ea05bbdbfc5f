#include "cli/help.hpp"

#include <openssl/crypto.h>

#include "arith/cpu.hpp"
#include "io/table.hpp"

namespace xtr::app {
namespace {

std::string each_line_after(std::string_view first, std::string_view others,
                            std::string_view text) {
  std::string lines(first);
  for (const char character : text) {
    lines += character;
    if (character == '\n') lines += others;
  }
  return lines + "\n";
}

std::string example_section(std::string_view example) {
  return "\nExample:\n" + each_line_after("  ", "  ", example);
}

}  // namespace

std::string overview(std::span<const Command> commands) {
  Table table("lll");
  for (const Command& command : commands) {
    table.add({"", std::string(command.name), std::string(command.summary)});
  }
  return "Keys, key agreement, encryption and signatures with XTR.\n\n"
         "Usage: xtr COMMAND [OPTION...] [FILE...]\n\nCommands:\n" +
         table.text() + "\n`xtr COMMAND --help` tells more, and so does `man xtr`.\n" +
         example_section(
             "xtr keygen -o alice.key\n"
             "xtr sign -k alice.key -o report.pdf.sig report.pdf\n"
             "xtr verify -p alice.pub report.pdf");
}

std::string help(const Command& command) {
  Table table("lll");
  for (const Option& option : all_options(command)) {
    table.add({"",
               (option.alias.empty() ? "    " : std::string(option.alias) + ", ") +
                   std::string(option.name) + " " + std::string(option.value),
               std::string(option.help)});
  }
  const std::string call = "xtr " + std::string(command.name) + " ";
  return std::string(command.summary) + ".\n\n" +
         each_line_after("Usage: " + call, "       " + call, command.synopsis) + "\nOptions:\n" +
         table.text() + example_section(command.example);
}

std::string version_text() {
  return "xtr " XTR_VERSION "\nCPU paths: " + describe(usable_cpu_paths()) + "\n" +
         OpenSSL_version(OPENSSL_VERSION) + "\n";
}

}  // namespace xtr::app
