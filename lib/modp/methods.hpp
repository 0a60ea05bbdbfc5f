// The methods of the family, and what each would cost, in the unit of Costs.
#pragma once

#include "core/exponentiation.hpp"
#include "modp/arithmetic.hpp"

namespace xtr::modp {

struct Job {
  const Engine& engine;  // It outlives what is prepared.
  Plan plan;
  std::size_t words;  // Of the modulus: the thesis's b.
  std::size_t bits;   // Of the exponents.
  // If not, `bits` is a guess, and the tables are ruled out.
  bool bits_are_fixed;
};

// One exponent at a time.
std::unique_ptr<const Powers> prepare_window(const Job& job, const BigNum& base);
double window_cost(const Job& job);
std::unique_ptr<const Powers> prepare_binary(const Job& job, const BigNum& base);
std::unique_ptr<const DoublePowers> prepare_interleaved(const Job& job, const BigNum& g,
                                                        const BigNum& y);
double interleaved_cost(const Job& job);
BigNum power_var(const SingleArithmetic& arithmetic, const BigNum& base, const BigNum& exponent);

// The thesis's batch methods: the one that the plan names, or else `kway`.
std::unique_ptr<const Powers> prepare_batch(const Job& job, const BigNum& base);
double kway_cost(const Job& job);

// Fixed-base tables.
std::unique_ptr<const Powers> prepare_table(const Job& job, const BigNum& base);
double table_cost(const Job& job);
std::unique_ptr<const DoublePowers> prepare_tables(const Job& job, const BigNum& g,
                                                   const BigNum& y);
double tables_cost(const Job& job);

}  // namespace xtr::modp
