// The methods of the family, and what each would cost, in the unit of Costs. family.cpp has their
// rows.
#pragma once

#include "batch/schedule.hpp"
#include "core/domain.hpp"
#include "modp/arithmetic.hpp"

namespace xtr::modp {

// What a group and a ring have in common.
struct Residues {
  Backend backend;
  BigNum p;
  std::size_t bits;  // Of the exponents. In a ring it is a guess.
};

BigNum power_var(const SingleArithmetic& arithmetic, const BigNum& base, const BigNum& exponent);
BigNum second_base_var(const Job& job);

// One exponent, or one pair, at a time.
Evaluate prepare_window(const Job& job);
double window_cost(const Job& job);
Evaluate prepare_binary(const Job& job);
Evaluate prepare_interleaved(const Job& job);
double interleaved_cost(const Job& job);

// The batch methods of the thesis.
struct Variant {
  batch::Combination combination;
  bool shares_multiplicands = false;
  bool constant_time = false;
};
constexpr Variant kConstantTime = {batch::Combination::decremental, true, true};

Evaluate prepare_kway(const Job& job, Variant variant);
template <Variant kVariant>
Evaluate prepare_kway(const Job& job) {
  return prepare_kway(job, kVariant);
}
double kway_cost(const Job& job);

// Fixed-base tables.
Evaluate prepare_table(const Job& job);
double table_cost(const Job& job);
Evaluate prepare_tables(const Job& job);
double tables_cost(const Job& job);

}  // namespace xtr::modp
