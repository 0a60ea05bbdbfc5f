#include "cli/help.hpp"

#include <openssl/crypto.h>

#include "groups/registry.hpp"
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

struct KindOfMethod {
  MethodKind kind;
  Trait trait;
  std::string_view heading;
};
constexpr KindOfMethod kKinds[] = {
    {MethodKind::constant_time, kSingleMethod, "Methods in constant time"},
    {MethodKind::variable_time, kAnyMethod, "Methods in variable time"},
    {MethodKind::double_power, kDoubleMethod, "Methods for double powers"}};

std::string method_sections(const Option& option) {
  std::string text;
  for (const auto& [kind, trait, heading] : kKinds) {
    if (!option.is(trait | kAnyMethod)) continue;
    Table table("lll");
    for (const auto& [method, families] : methods_of(option)) {
      if (method->kind == kind)
        table.add(
            {"", std::string(method->name), std::string(method->help) + " (" + families + ")"});
    }
    text += "\n" + std::string(heading) + ":\n" + table.text();
  }
  return text;
}

}  // namespace

std::vector<MethodHelp> methods_of(const Option& option) {
  std::vector<MethodHelp> all;
  for (const Family* family : groups::families()) {
    for (const Method& method : family->methods) {
      const Trait trait = kKinds[static_cast<std::size_t>(method.kind)].trait;
      if (!option.is(kAnyMethod) && !(option.is(trait) && family->has_keys)) continue;
      const auto known = std::find_if(all.begin(), all.end(), [&](const MethodHelp& entry) {
        return entry.method->name == method.name && entry.method->help == method.help;
      });
      if (known == all.end()) {
        all.push_back({&method, std::string(family->name)});
      } else {
        known->families += ", " + std::string(family->name);
      }
    }
  }
  return all;
}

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
  std::string methods;
  for (const Option& option : all_options(command)) {
    methods += method_sections(option);
    table.add({"",
               (option.alias.empty() ? "    " : std::string(option.alias) + ", ") +
                   std::string(option.name) + " " + std::string(option.value),
               std::string(option.help)});
  }
  const std::string call = "xtr " + std::string(command.name) + " ";
  return std::string(command.summary) + ".\n\n" +
         each_line_after("Usage: " + call, "       " + call, command.synopsis) + "\nOptions:\n" +
         table.text() + methods + example_section(command.example);
}

std::string version_text() {
  return "xtr " XTR_VERSION "\nCPU paths: " + describe(usable_cpu_paths()) + "\n" +
         OpenSSL_version(OPENSSL_VERSION) + "\n";
}

}  // namespace xtr::app
