// Sorts the arithmetic's counts into phases, and converts them to the papers' units.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "arith/counters.hpp"

namespace xtr {

// What a family's arithmetic counts.
enum class Counted { products_and_reductions, word_products, multiplications };

// One multiplication, as a family's paper has it.
struct Unit {
  Counted counted;
  std::size_t modulus_bits;

  double multiplications(const Counts& counts) const;
};

// For work in one group or several. Each kind has counters of its own, so the kinds add up; among
// moduli of different sizes, the first sets the unit.
class Units {
 public:
  void add(const Unit& unit);
  bool has(Counted counted) const { return units_[static_cast<std::size_t>(counted)].has_value(); }
  double multiplications(const Counts& counts) const;

 private:
  std::array<std::optional<Unit>, 3> units_;
};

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
