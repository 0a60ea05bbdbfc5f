// Operation counts. The portable arithmetic adds to `tally` wherever it multiplies; the
// CPU-specific paths count nothing, so whoever wants counts selects the portable path.
#pragma once

#include <cstdint>

namespace xtr {

struct Counts {
  std::uint64_t products = 0;         // xtr: integer products of two elements of GF(p)
  std::uint64_t reductions = 0;       // xtr: reductions mod p
  std::uint64_t word_products = 0;    // modp
  std::uint64_t multiplications = 0;  // ecc2, luc, montgomery: in the base field
  std::uint64_t squarings = 0;        // ecc2, luc, montgomery
  std::uint64_t inversions = 0;

  Counts& operator+=(const Counts& other) {
    products += other.products;
    reductions += other.reductions;
    word_products += other.word_products;
    multiplications += other.multiplications;
    squarings += other.squarings;
    inversions += other.inversions;
    return *this;
  }
  bool operator==(const Counts&) const = default;
};

// The initial-exec model makes each count a single addition, with no call.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local Counts tally;

// Keeps the arithmetic of its lifetime out of the counts: a conversion, or a benchmark's check.
class Uncounted {
 public:
  Uncounted() = default;
  Uncounted(const Uncounted&) = delete;
  Uncounted& operator=(const Uncounted&) = delete;
  ~Uncounted() { tally = before_; }

 private:
  Counts before_ = tally;
};

}  // namespace xtr
