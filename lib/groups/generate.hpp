// New groups, derived from a seed so that anyone can confirm that they hide nothing.
#pragma once

#include <functional>

#include "core/family.hpp"

namespace xtr::groups {

// How p and q are found. The seed always decides g.
enum class Search {
  standard,  // Algorithm 3.12 of Lenstra-Verheul, and its like for modp.
  nice,      // Their Algorithm 3.11.
  given,     // They do not come from the seed.
};

struct Derivation {
  std::string seed;
  Search search = Search::standard;
};

struct Sizes {
  const Family* family;
  std::size_t p_bits;
  std::size_t q_bits;
};

// Is told how many candidates have been tried.
using SearchProgress = std::function<void(std::size_t tried)>;

bool in_range(const Sizes& sizes);
// Fails with Status::usage unless they are.
void check_sizes(const Sizes& sizes);

// All of a group but g. Fails with Status::usage if the sizes are too small to hold one.
GroupSpec find_primes_var(const Sizes& sizes, const Derivation& derivation,
                          const SearchProgress& progress = {});

GroupSpec with_generator_var(GroupSpec spec, std::string_view seed, CpuPaths paths);

// Fails with Status::invalid unless this valid group is the one that the derivation gives.
void check_derivation_var(const GroupSpec& spec, const Derivation& derivation, CpuPaths paths,
                          const SearchProgress& progress = {});

}  // namespace xtr::groups
