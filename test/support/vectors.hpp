// The known answers in test/vectors, which come from a second implementation.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/family.hpp"

namespace xtr::test {

// `path` is below test/.
Bytes read_file(const std::string& path);
const nlohmann::json& vectors(const std::string& file);

struct KnownPower {
  BigNum exponent;
  Bytes result;
};
std::vector<KnownPower> known_powers(const std::string& group);

GroupSpec named(std::string_view group);
std::vector<GroupSpec> named(const Family* family);

KeyGroupPtr key_group(const GroupSpec& spec, CpuPaths paths = usable_cpu_paths());

// One choice for each back end that this processor can run in the group, the portable one first.
std::vector<CpuPaths> paths_for(const GroupSpec& spec);
inline std::vector<CpuPaths> paths_for(std::string_view group) { return paths_for(named(group)); }

}  // namespace xtr::test
