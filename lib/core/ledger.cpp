#include "core/ledger.hpp"

#include <utility>

#include "arith/word.hpp"

namespace xtr {
namespace {

thread_local Ledger ledger;
thread_local std::optional<Phase> open_phase;

void book_tally() {
  const Phase phase = open_phase.value_or(Phase::precompute);
  ledger.phases[static_cast<std::size_t>(phase)] += std::exchange(tally, {});
}

}  // namespace

double Unit::multiplications(const Counts& counts) const {
  if (counted == Counted::multiplications) return static_cast<double>(counts.multiplications);
  if (counted == Counted::products_and_reductions) {
    return static_cast<double>(counts.products + counts.reductions) / 2;
  }
  const std::size_t b = ceil_div(modulus_bits, kWordBits);
  return static_cast<double>(counts.word_products) / static_cast<double>(2 * b * b + b);
}

void Units::add(const Unit& unit) {
  if (!has(unit.counted)) units_[static_cast<std::size_t>(unit.counted)] = unit;
}

double Units::multiplications(const Counts& counts) const {
  double sum = 0;
  for (const std::optional<Unit>& unit : units_) sum += unit ? unit->multiplications(counts) : 0;
  return sum;
}

Counts Ledger::total() const {
  Counts sum;
  for (const Counts& counts : phases) sum += counts;
  return sum;
}

Ledger take_ledger() {
  book_tally();
  return std::exchange(ledger, {});
}

void merge_ledger(const Ledger& other) {
  for (std::size_t i = 0; i < ledger.phases.size(); ++i) ledger.phases[i] += other.phases[i];
  if (!other.method.empty()) ledger.method = other.method;
}

PhaseScope::PhaseScope(Phase phase, std::string_view method) : outermost_(!open_phase) {
  if (!outermost_) return;
  book_tally();
  open_phase = phase;
  if (!method.empty()) ledger.method = method;
}

PhaseScope::~PhaseScope() {
  if (!outermost_) return;
  book_tally();
  open_phase.reset();
}

}  // namespace xtr
