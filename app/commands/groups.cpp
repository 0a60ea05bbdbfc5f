#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "groups/named.hpp"
#include "io/table.hpp"

namespace xtr::app {
namespace {

using namespace option;

int run(Session& session) {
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
  session.outputs.open().commit(
      session.arguments.has(kJson) ? format::dump(list, format::Layout::indented) : table.text());
  return 0;
}

}  // namespace

Command groups_command() {
  return {"groups",
          "List the named groups, with estimates of their strength",
          "[--json]",
          "xtr groups --json | jq -r '.[] | select(.weak | not) | .name'",
          {kJson, kOutput, kForce},
          0,
          run};
}

}  // namespace xtr::app
