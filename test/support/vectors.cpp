#include "support/vectors.hpp"

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "core/hex.hpp"
#include "groups/named.hpp"
#include "groups/registry.hpp"

namespace xtr::test {

Bytes read_file(const std::string& path) {
  std::ifstream file(XTR_TEST_DIR "/" + path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

const nlohmann::json& vectors(const std::string& file) {
  static std::map<std::string, nlohmann::json> loaded;
  if (!loaded.contains(file)) {
    loaded[file] = nlohmann::json::parse(as_text(read_file("vectors/" + file)));
  }
  return loaded[file];
}

std::vector<KnownPower> known_powers(const std::string& group) {
  std::vector<KnownPower> powers;
  for (const nlohmann::json& entry : vectors("powers.json").at(group)) {
    powers.push_back({BigNum::from_hex(entry.at("exponent").get<std::string>()).value(),
                      from_hex(entry.at("result").get<std::string>()).value()});
  }
  return powers;
}

GroupSpec named(std::string_view group) { return groups::find_named(group).value(); }

std::vector<GroupSpec> named(const Family* family) {
  std::vector<GroupSpec> specs;
  for (const std::string_view name : groups::names()) {
    if (GroupSpec spec = named(name); spec.family == family) specs.push_back(std::move(spec));
  }
  return specs;
}

KeyGroupPtr key_group(const GroupSpec& spec, CpuPaths paths) {
  return groups::with_keys(make_group(spec, paths), Status::usage);
}

std::vector<CpuPaths> paths_for(const GroupSpec& spec) {
  std::vector<CpuPaths> choices;
  for (const CpuPath path : usable_cpu_paths().each()) {
    if (make_group(spec, CpuPaths(path))->path() == path) choices.emplace_back(path);
  }
  return choices;
}

}  // namespace xtr::test
