#include "arith/cpu.hpp"

#include <cstdlib>
#include <string_view>

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

namespace xtr {
namespace {

struct PathRow {
  CpuPath path;
  std::string_view name;
  bool (*is_present)();  // It tests for all that cmake/Compiler.cmake turns on.
};

#ifdef __x86_64__
// The built-ins also ask whether the system saves the wide registers.
#define XTR_HAS(feature) (__builtin_cpu_supports(feature) != 0)
bool has_pclmul() { return XTR_HAS("sse4.1") && XTR_HAS("pclmul"); }
bool has_avx512() {
  return XTR_HAS("avx512f") && XTR_HAS("avx512vl") && XTR_HAS("avx512bw") && XTR_HAS("avx512dq") &&
         XTR_HAS("bmi2");
}
#elif defined(__aarch64__)
bool has_all(unsigned long features) { return (getauxval(AT_HWCAP) & features) == features; }
#endif

constexpr PathRow kPaths[] = {
    {CpuPath::portable, "portable", [] { return true; }},
#ifdef __x86_64__
    {CpuPath::ifma, "avx512-ifma", [] { return has_avx512() && XTR_HAS("avx512ifma"); }},
    {CpuPath::avx2, "avx2", [] { return XTR_HAS("avx2"); }},
    {CpuPath::pclmul, "pclmulqdq", has_pclmul},
    {CpuPath::vpclmul, "vpclmulqdq",
     [] {
       return has_avx512() && has_pclmul() && XTR_HAS("avx512vbmi2") && XTR_HAS("vpclmulqdq");
     }},
#elif defined(__aarch64__)
    {CpuPath::neon, "neon", [] { return has_all(HWCAP_ASIMD); }},
    {CpuPath::pmull, "pmull",
     [] { return has_all(HWCAP_PMULL | HWCAP_AES | HWCAP_SHA1 | HWCAP_SHA2); }},
#endif
};

// The paths that XTR_CPU allows, if its value is known.
std::optional<CpuPaths> cpu_limit() {
  const char* value = std::getenv("XTR_CPU");
  const std::string_view choice = value == nullptr ? "" : value;
  CpuPaths limit;
  if (choice.empty()) {
    for (const PathRow& row : kPaths) limit.add(row.path);
  } else if (choice == "avx2") {
    limit.add(CpuPath::avx2);
    limit.add(CpuPath::pclmul);
  } else if (choice != "portable") {
    return std::nullopt;
  }
  return limit;
}

}  // namespace

std::vector<CpuPath> CpuPaths::each() const {
  std::vector<CpuPath> paths;
  for (const PathRow& row : kPaths) {
    if (has(row.path)) paths.push_back(row.path);
  }
  return paths;
}

CpuPaths usable_cpu_paths() {
  const std::optional<CpuPaths> limit = cpu_limit();
  CpuPaths paths;
  for (const PathRow& row : kPaths) {
    if (row.is_present() && (!limit || limit->has(row.path))) paths.add(row.path);
  }
  return paths;
}

bool is_cpu_limit_known() { return cpu_limit().has_value(); }

std::string describe(CpuPaths paths) {
  std::string names;
  for (const PathRow& row : kPaths) {
    if (paths.has(row.path) && (row.path == CpuPath::portable) == (paths == CpuPaths())) {
      names += (names.empty() ? "" : " ") + std::string(row.name);
    }
  }
  return names;
}

}  // namespace xtr
