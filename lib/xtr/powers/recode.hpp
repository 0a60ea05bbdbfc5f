// The integer side of the methods: how each rewrites its public exponents.
#pragma once

#include <optional>

#include "core/group_spec.hpp"
#include "xtr/powers/chain.hpp"

namespace xtr::trace {

Natural natural(const BigNum& n);

// The lattice of all (a, b) with a + bP = 0 mod q, from Stam-Lenstra 4.4.
class Lattice {
 public:
  explicit Lattice(const GroupSpec& spec);

  // Its shortest vector: both are positive, and e1^2 + e1 e2 + e2^2 = q.
  const BigNum& e1() const { return e1_; }
  const BigNum& e2() const { return e2_; }

  // (b, a) for a + bp = n mod q, each at most 2 sqrt q. The chain starts from (u, v) = (p, 1).
  Pair halves_var(WordView n) const;
  // The chain for its shortest vector, which leads to c_0.
  Chain shortest_chain_var() const;

 private:
  BigNum q_;
  BigNum e1_;
  BigNum e2_;
};

// (b, a) for n = a + bt with t = 2^half_bits. The chain starts from (u, v) = (t, 1).
Pair split_var(WordView n, std::size_t half_bits);

// a + bk = outer (2^shift k + inner) mod q, for every k.
struct Nested {
  Words inner;
  Words outer;
};
// There is none if b is 0.
std::optional<Nested> nest_var(WordView a, WordView b, std::size_t shift, const BigNum& q);

}  // namespace xtr::trace
