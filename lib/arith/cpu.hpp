// Which CPU-specific code may run. Results never depend on the choice.
#pragma once

#include <string>

namespace xtr {

// A member is named for the ending of the source files that it unlocks: *_ifma.cpp and so on.
// CpuPaths{} is the portable path.
struct CpuPaths {
  bool ifma = false;
  bool pclmul = false;
  bool vpclmul = false;

  bool operator==(const CpuPaths&) const = default;
};

// What this processor offers, or nothing if XTR_CPU is "portable".
CpuPaths usable_cpu_paths();

// "portable", or such as "avx512-ifma pclmulqdq".
std::string describe(CpuPaths paths);

}  // namespace xtr
