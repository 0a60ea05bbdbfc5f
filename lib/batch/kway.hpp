// Seo's k-way batch exponentiation (Figure 3.1), as published and in constant time.
//
// A bundle of m exponents, which the thesis calls a group, has a cell for each d in [1, 2^m), kept
// at index d - 1. Evaluation multiplies g^(2^j) into the cell that the bundle's bits at position j
// spell. An exponent's power is then the product of the cells whose number has that exponent's bit.
#pragma once

#include "batch/cells.hpp"
#include "batch/schedule.hpp"

namespace xtr::batch {

// A family's part, for one thread. A *power* is one g^(2^j), and need not be laid out as a cell is.
class Multiplier {
 public:
  virtual ~Multiplier() = default;

  virtual void set_one(WordSpan x) = 0;
  // Each result has exactly one such factor, with which it can leave Montgomery's form for free.
  virtual void set_last_one(WordSpan x) { set_one(x); }
  virtual void multiply(WordSpan x, WordView by) {
    share(by);
    times_shared(x);
  }
  // Products with a common multiplicand, which stays where it is. What they can share is done once.
  virtual void share(WordView cell) = 0;
  virtual void times_shared(WordSpan x) = 0;
  // The same for a power in every lane; and then, to square that power.
  virtual void share_power(WordView power) { share(power); }
  virtual void square_shared(WordSpan power) { times_shared(power); }
  // At a secret index in each lane; see scan.hpp.
  virtual void select(WordSpan x, const Cells& cells, const Word* indices) = 0;
  virtual void replace(const Cells& cells, WordView x, const Word* indices) = 0;
  // The bytes of as many lanes as there is room for.
  virtual void encode(std::span<Bytes> powers, WordView x) = 0;
};

struct KwayArithmetic {
  KwayModel model;
  Words base;  // As a power.
  std::function<std::unique_ptr<Multiplier>()> multiplier;
};

// Each call of the result is scheduled for the length of its own exponents.
Evaluate by_kway(const KwayArithmetic& arithmetic, const Request& request);

}  // namespace xtr::batch
