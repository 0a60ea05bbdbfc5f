// Which CPU-specific code may run. Results never depend on the choice.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace xtr {

// Each is named for the ending of the source files that it unlocks: *_ifma.cpp and so on.
enum class CpuPath { portable, avx2, ifma, pclmul, vpclmul, neon, pmull };

// A set of them. It always has the portable one.
class CpuPaths {
 public:
  constexpr CpuPaths() = default;
  constexpr explicit CpuPaths(CpuPath path) { add(path); }

  constexpr void add(CpuPath path) { bits_ |= 1U << static_cast<unsigned>(path); }
  constexpr bool has(CpuPath path) const { return (bits_ >> static_cast<unsigned>(path) & 1) != 0; }
  std::vector<CpuPath> each() const;  // The portable one first.
  bool operator==(const CpuPaths&) const = default;

 private:
  unsigned bits_ = 1;
};

// What this processor offers, within the limit that XTR_CPU sets: "portable" or "avx2".
CpuPaths usable_cpu_paths();
// False if XTR_CPU has any other value, which then sets no limit. An empty one is as good as none.
bool is_cpu_limit_known();

// The back end from the first row, of a CpuPath and a function, that the paths allow and that does
// not decline. A family's last row is the portable one.
template <class Rows, class Numbers>
auto first_backend(const Rows& rows, CpuPaths paths, const Numbers& numbers) {
  for (auto row = std::begin(rows);; ++row) {
    auto backend = paths.has(row->first) ? row->second(numbers) : std::nullopt;
    if (!backend) continue;
    backend->path = row->first;
    return std::move(*backend);
  }
}

// "portable", or such as "avx512-ifma pclmulqdq".
std::string describe(CpuPaths paths);

}  // namespace xtr
