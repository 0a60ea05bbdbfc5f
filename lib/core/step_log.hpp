// For study: a record of each step of a ladder or a chain. It spells out the exponents, so it is
// never given secret ones.
#pragma once

#include "arith/bignum.hpp"
#include "arith/natural.hpp"
#include "core/ledger.hpp"
#include "core/method.hpp"

namespace xtr {

// Takes one item at a time, on one thread. Only the portable path has counts to report.
class StepLog {
 public:
  struct Line {
    std::size_t item = 0;  // From 1.
    std::size_t step = 0;  // From 1, within the item.
    std::string_view rule = {};
    // What the step leaves: d and e in a chain, and e alone in a ladder.
    std::optional<BigNum> d = {};
    BigNum e = {};
    double multiplications = 0;  // So far, for this item.
  };

  StepLog(const Unit& unit, std::function<void(const Line&)> write)
      : unit_(unit), write_(std::move(write)) {}

  // Whether the method that was prepared reports its steps.
  bool is_used() const { return is_used_; }

  // Each is called once the step's arithmetic is done.
  void chain_step(std::string_view rule, const Natural& d, const Natural& e);
  void ladder_start();
  // This bit of n joins e, at its low end.
  void ladder_step(WordView n, std::size_t position);

 private:
  friend Evaluate item_by_item(const Job& job, Evaluate evaluate);
  void add(std::string_view rule);

  Unit unit_;
  std::function<void(const Line&)> write_;
  Line line_;
  double before_ = 0;  // The tally as the item began.
  bool is_used_ = false;
};

// For a method that reports its steps: opens an item for each power, and closes it with the rule
// "result". If the job has no log, this is `evaluate` itself.
Evaluate item_by_item(const Job& job, Evaluate evaluate);

// Stands in for a log in a template, and compiles to nothing.
struct NoStepLog {
  void chain_step(std::string_view /*rule*/, const Natural& /*d*/, const Natural& /*e*/) const {}
  void ladder_start() const {}
  void ladder_step(WordView /*n*/, std::size_t /*position*/) const {}
};
inline constexpr NoStepLog kNoStepLog;

}  // namespace xtr
