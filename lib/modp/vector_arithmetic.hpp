// Arithmetic mod p on vectors, in two layouts with the same limbs. A single residue is spread over
// consecutive lanes, padded with zeros to whole vectors. Eight residues take a vector a limb.
#pragma once

#include "arith/lanes/modulus.hpp"
#include "batch/scan.hpp"
#include "modp/arithmetic.hpp"

namespace xtr::modp {

// The most that a modulus of 8,192 bits takes.
constexpr std::size_t kMaxVectorLimbs = 312;

// How one kind of multiplier keeps residues mod p, with R = 2^(limbs limb_bits). Limbs that are not
// in a cell have a word each.
class VectorRing {
 public:
  VectorRing(BigNum modulus, const LaneLayout& form, std::size_t words,
             const batch::LaneScans& passes)
      : p(std::move(modulus)), layout(form), spread_words(words), scans(passes) {}
  virtual ~VectorRing() = default;

  // `out` may be an operand.
  virtual void multiply_spread(Word* out, const Word* a, const Word* b) const = 0;
  virtual void square_spread(Word* out, const Word* x) const { multiply_spread(out, x, x); }
  virtual void multiply_lanes(Word* out, const Word* a, const Word* b) const = 0;

  // Of an integer in [0, p).
  virtual Words limbs_var(const BigNum& x) const = 0;
  virtual BigNum plain_one() const = 0;
  // A plain residue as big-endian bytes, below p. It overwrites the limbs.
  virtual void encode(ByteSpan bytes, Word* limbs) const = 0;
  // For checks: whether a product keeps to its bounds.
  virtual bool is_in_range_var(const Word* limbs) const = 0;

  const BigNum p;
  const LaneLayout layout;
  const std::size_t spread_words;
  const batch::LaneScans scans;
};

// A product's time is near enough quadratic in the limbs, and a pass's linear.
constexpr Costs vector_costs(double limbs, double product, double square, double select) {
  return {.product = product,
          .square = square,
          .shared = product,
          .select = select / limbs,
          .replace = 2 * select / limbs};
}

Backend vector_backend(const std::shared_ptr<const VectorRing>& ring, const Costs& single,
                       const Costs& lanes);

}  // namespace xtr::modp
