// The known answers in test/vectors, which come from a second implementation.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arith/cpu.hpp"
#include "core/group_spec.hpp"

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
std::vector<GroupSpec> named(Family family);

// The portable path, then each richer choice that this processor can run.
std::vector<CpuPaths> all_cpu_paths();

}  // namespace xtr::test
