#include "arith/cpu.hpp"

#include <cstdlib>
#include <string_view>

namespace xtr {

CpuPaths usable_cpu_paths() {
  const char* choice = std::getenv("XTR_CPU");
  if (choice != nullptr && std::string_view(choice) == "portable") return {};
  CpuPaths paths;
#ifdef __x86_64__
  // The built-ins also ask whether the system saves the wide registers.
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("bmi2");
  paths.ifma = avx512 && __builtin_cpu_supports("avx512ifma");
  paths.pclmul = __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("pclmul");
  paths.vpclmul = avx512 && paths.pclmul && __builtin_cpu_supports("avx512vbmi2") &&
                  __builtin_cpu_supports("vpclmulqdq");
#endif
  return paths;
}

std::string describe(CpuPaths paths) {
  std::string names;
  if (paths.ifma) names += " avx512-ifma";
  if (paths.pclmul) names += " pclmulqdq";
  if (paths.vpclmul) names += " vpclmulqdq";
  return names.empty() ? "portable" : names.substr(1);
}

}  // namespace xtr
