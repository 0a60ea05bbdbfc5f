#include <nlohmann/json.hpp>

#include "cli/suggest.hpp"
#include "commands/commands.hpp"
#include "format/group_file.hpp"
#include "format/text.hpp"
#include "groups/named.hpp"
#include "io/table.hpp"

namespace xtr::app {
namespace {

using namespace option;

std::string listing(bool as_json) {
  nlohmann::ordered_json list;
  Table table("llrrrl");
  table.add({"NAME", "FAMILY", "FIELD BITS", "Q BITS", "SECURITY", "NOTES"});
  for (const std::string_view name : groups::names()) {
    const GroupSpec spec = groups::find_named(name).value();
    const Strength strength = strength_of(spec);
    list.push_back(
        {{"name", name},
         {"family", spec.family->name},
         {"field_bits", field_bits(spec)},
         {"q_bits", spec.q.bits()},
         {"security_bits", strength.bits ? nlohmann::ordered_json(*strength.bits) : nullptr},
         {"weak", strength.weak()}});
    std::string notes = name == groups::kDefaultName ? "default" : strength.weak() ? "weak" : "";
    if (!spec.family->has_keys) {
      notes += notes.empty() ? "exp and bench only" : ", exp and bench only";
    }
    table.add({spec.name, std::string(spec.family->name), std::to_string(field_bits(spec)),
               std::to_string(spec.q.bits()),
               strength.bits ? std::to_string(*strength.bits) : "unknown", notes});
  }
  return as_json ? format::dump(list, format::Layout::indented) : table.text();
}

std::string file_of(const std::string& name) {
  if (const std::optional<GroupSpec> spec = groups::find_named(name)) {
    return format::write_group(*spec);
  }
  throw Failure(Status::usage, "no group is named " + format::quoted(name),
                suggestion(name, groups::names()) + "`xtr groups` lists the names");
}

int run_groups(Session& session) {
  const std::vector<std::string>& names = session.arguments.operands();
  const std::string text =
      names.empty() ? listing(session.arguments.has(kJson)) : file_of(names[0]);
  session.outputs.open().commit(text);
  return 0;
}

}  // namespace

Command groups_command() {
  return {"groups",
          "List the named groups, with estimates of their strength",
          "[--json]\nNAME",
          "xtr groups --json | jq -r '.[] | select(.weak | not) | .name'\nxtr groups xtr-170 | jq "
          "-r .group.p",
          {kJson, kOutput, kForce},
          1,
          run_groups};
}

}  // namespace xtr::app
