// The ways to multiply mod p. A product takes far longer than a virtual call, so each method of
// exponentiation is compiled once, and runs on any of them.
#pragma once

#include <memory>
#include <optional>

#include "arith/modulus.hpp"
#include "modp/residues.hpp"

namespace xtr::modp {

// Rough times, in products of one residue by another. They choose methods and window widths.
struct Costs {
  double product;  // Of two cells, in all their lanes.
  double square;
  double shared;   // Each further product with a common multiplicand.
  double select;   // To pass over a cell, reading.
  double replace;  // The same, writing.
};

// A cell has words() words, and holds a residue in each lane, in Montgomery form unless it is
// called plain. A product with one plain factor is plain. Constant time but for load_var.
class Arithmetic {
 public:
  Arithmetic(std::size_t lanes, std::size_t words, const Costs& costs)
      : lanes_(lanes), words_(words), costs_(costs) {}
  virtual ~Arithmetic() = default;

  std::size_t lanes() const { return lanes_; }
  std::size_t words() const { return words_; }
  const Costs& costs() const { return costs_; }
  ResidueStore make_cells(std::size_t count) const { return {words_, count}; }

  virtual void set_one(WordSpan x) const = 0;
  virtual void set_plain_one(WordSpan x) const = 0;
  virtual void multiply(WordSpan out, WordView a, WordView b) const = 0;
  virtual void square(WordSpan out, WordView x) const { multiply(out, x, x); }
  // Null unless products with a common multiplicand are cheaper together.
  virtual const Modulus* sharing_modulus() const { return nullptr; }

  // With a secret index for each lane.
  virtual void select(WordSpan x, Residues cells, WordView indices) const = 0;
  virtual void replace(Residues cells, WordView x, WordView indices) const = 0;

  virtual Bytes to_bytes(WordView plain, std::size_t lane) const = 0;

 private:
  std::size_t lanes_;
  std::size_t words_;
  Costs costs_;
};

// One residue to a cell.
class SingleArithmetic : public Arithmetic {
 public:
  SingleArithmetic(std::size_t words, const Costs& costs) : Arithmetic(1, words, costs) {}

  virtual void load_var(WordSpan out, const BigNum& x) const = 0;

  // Leaves Montgomery form, with the help of `scratch`.
  Bytes finish(WordView x, WordSpan scratch) const;
};

// Eight, which come from the cells of a SingleArithmetic.
class LaneArithmetic : public Arithmetic {
 public:
  using Arithmetic::Arithmetic;

  virtual void set_lane(WordSpan cell, std::size_t lane, WordView single) const = 0;
  virtual void broadcast(WordSpan cell, WordView single) const = 0;
  // Lane i of x becomes lane indices[i] % 8 of row[indices[i] / 8].
  virtual void look_up(WordSpan x, Residues row, WordView indices) const = 0;
};

// What one CPU path offers for one modulus.
struct Engine {
  std::unique_ptr<const SingleArithmetic> single;
  std::unique_ptr<const LaneArithmetic> lanes = {};  // May be null.

  const Arithmetic& widest() const;
};

Engine make_portable_engine(const BigNum& p);

// An Arithmetic as lib/batch wants it. It has scratch space, so each thread needs its own.
class Multiplier {
 public:
  // Without `share`, every product is a whole Montgomery multiplication.
  explicit Multiplier(const Arithmetic& arithmetic, bool share = true);

  std::size_t lanes() const { return arithmetic_.lanes(); }
  void set_one(WordSpan x) const { arithmetic_.set_one(x); }
  void set_plain_one(WordSpan x) const { arithmetic_.set_plain_one(x); }
  static void copy(WordSpan to, WordView from) { std::copy(from.begin(), from.end(), to.begin()); }
  void multiply(WordSpan out, WordView a, WordView b) const { arithmetic_.multiply(out, a, b); }
  void select(WordSpan x, Residues cells, WordView indices) const {
    arithmetic_.select(x, cells, indices);
  }
  void replace(Residues cells, WordView x, WordView indices) const {
    arithmetic_.replace(cells, x, indices);
  }

  auto by(WordView c) {
    if (common_) common_->set(c);
    return [this, c](WordSpan x) { common_ ? common_->multiply(x) : multiply(x, x, c); };
  }

 private:
  const Arithmetic& arithmetic_;
  std::optional<CommonMultiplicand> common_;
};

}  // namespace xtr::modp
