// Sorts the arithmetic's counts into the phases that --stats reports.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "arith/counters.hpp"

namespace xtr {

enum class Phase { validate, precompute, exponentiate };

struct Ledger {
  std::array<Counts, 3> phases;
  std::string_view method;  // The last that ran in Phase::exponentiate.

  const Counts& operator[](Phase phase) const { return phases[static_cast<std::size_t>(phase)]; }
  Counts total() const;
};

// This thread's counts since the last call. What no scope claimed is precomputation.
Ledger take_ledger();
// Adds another thread's counts to this one's.
void merge_ledger(const Ledger& other);

// Books the arithmetic of its lifetime to a phase. The outermost scope decides: a power that is
// taken to check a key is validation.
class PhaseScope {
 public:
  explicit PhaseScope(Phase phase, std::string_view method = {});
  PhaseScope(const PhaseScope&) = delete;
  PhaseScope& operator=(const PhaseScope&) = delete;
  ~PhaseScope();

 private:
  bool outermost_;
};

}  // namespace xtr
