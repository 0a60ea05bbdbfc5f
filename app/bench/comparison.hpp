// How a report stands against an earlier one.
#pragma once

#include "bench/result.hpp"
#include "bench/sheet.hpp"

namespace xtr::app::bench {

// It points into both reports, and judges them as they are when it is asked.
class Comparison {
 public:
  // Fails with Status::invalid if they share no row, or a batch differs in size.
  Comparison(const Report& before, const Report& now, std::optional<double> max_slowdown);

  // The places in `now` of the rows whose only fault is their time.
  std::vector<std::size_t> suspects() const;
  // Fails with Status::invalid if a new row lacks a count that its old one has.
  void check_counts() const;

  // The rows with a count that rose, or a best CPU time that rose by more than the percentage.
  std::size_t worse() const;
  std::size_t missing() const;

  std::string text(Markup markup) const;

 private:
  // One of the two may be null.
  struct Pair {
    const Result* before;
    const Result* now;

    bool is_whole() const { return before != nullptr && now != nullptr; }
  };

  bool is_timed() const { return before_.has_times() && now_.has_times(); }
  bool is_slower(const Pair& pair) const;
  std::string verdict(const Pair& pair) const;
  Cells head(Markup markup) const;
  Cells cells(const Pair& pair, Markup markup) const;
  std::string summary() const;

  const Report& before_;
  const Report& now_;
  std::optional<double> max_slowdown_;
  std::vector<Pair> pairs_;  // The rows of `now`, in order, and then those that it lacks.
};

}  // namespace xtr::app::bench
