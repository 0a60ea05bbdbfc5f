// Checks that hold for every family.
#pragma once

#include "core/group.hpp"

namespace xtr::test {

// Every method of a named group gives the known powers, the double methods included.
void check_known_powers(const Group& group);

// Every method agrees with the default one on edge cases and on `count` random exponents.
void check_methods_agree(const Group& group, std::size_t count);

// The same for every exponent, and every pair under each k, of a tiny group.
void check_methods_exhaustively(const Group& group, std::initializer_list<Word> ks);

}  // namespace xtr::test
