// The ways to multiply mod p. A product takes far longer than a virtual call, so each method of
// exponentiation is compiled once, and runs on any of them.
#pragma once

#include <memory>
#include <optional>

#include "arith/cpu.hpp"
#include "arith/modulus.hpp"
#include "batch/cells.hpp"

namespace xtr::modp {

using batch::Cells;
using batch::CellStore;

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
  CellStore make_cells(std::size_t count) const { return {words_, count}; }

  virtual void set_one(WordSpan x) const = 0;
  virtual void set_plain_one(WordSpan x) const = 0;
  virtual void multiply(WordSpan out, WordView a, WordView b) const = 0;
  virtual void square(WordSpan out, WordView x) const { multiply(out, x, x); }
  // Null unless products with a common multiplicand are cheaper together.
  virtual const Modulus* sharing_modulus() const { return nullptr; }

  // With a secret index for each lane.
  virtual void select(WordSpan x, const Cells& cells, const Word* indices) const = 0;
  virtual void replace(const Cells& cells, WordView x, const Word* indices) const = 0;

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

  virtual void broadcast(WordSpan cell, WordView single) const = 0;
  // Tables, as batch/scan.hpp has them.
  virtual std::size_t page_entries() const = 0;
  virtual void store_entry(WordSpan page, std::size_t place, WordView single) const = 0;
  virtual void look_up(WordSpan x, const Cells& pages, const Word* indices) const = 0;
};

// What one CPU path offers for one modulus.
struct Backend {
  std::unique_ptr<const SingleArithmetic> single;
  std::unique_ptr<const LaneArithmetic> lanes = {};  // May be null.
  // Null unless its products with a common multiplicand can beat those of `single`. Its own costs
  // are in units of sharing_product.
  std::unique_ptr<const SingleArithmetic> sharing = {};
  double sharing_product = 1;
  CpuPath path = CpuPath::portable;

  const Arithmetic& widest() const;
};

// The quickest that the paths allow.
Backend choose_backend(const BigNum& p, CpuPaths paths);
Backend portable_backend(const BigNum& p);

// Products with a common multiplicand, which stays where it is. Each thread needs its own.
class SharedFactor {
 public:
  // Without `shares`, every product is a whole Montgomery multiplication.
  explicit SharedFactor(const Arithmetic& arithmetic, bool shares = true);

  void set(WordView c);
  void multiply(WordSpan x) const {
    common_ ? common_->multiply(x) : arithmetic_.multiply(x, x, c_);
  }
  // entries[i] = entries[i - 1] c, from `first` on.
  void fill_progression(const Cells& entries, std::size_t first) const;

 private:
  const Arithmetic& arithmetic_;
  std::optional<CommonMultiplicand> common_;
  WordView c_;
};

}  // namespace xtr::modp
