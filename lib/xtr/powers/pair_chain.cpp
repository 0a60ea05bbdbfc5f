// A beam search that undoes steps, from (a, b) back to (1, 1).
#include "xtr/powers/pair_chain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "xtr/lanes/rounds.hpp"

namespace xtr::trace {
namespace {

double length_of(Step step, Measure measure) {
  const auto number = static_cast<std::size_t>(step);
  double length = 0;
  if (measure == Measure::rounds) {
    for (const Round& round : kRounds[number]) {
      ++length;
      if (round.is_last) break;
    }
    return length;
  }
  const Program& program = kPrograms[number];
  for (const Operation& operation : std::span(program.operations).first(program.size)) {
    using enum Operation::Kind;
    length += operation.kind == sum ? 3 : operation.kind == twice ? 2 : 2.5;
  }
  return length;
}

double bits_of(const Natural& n) {
  const WordView words = n.words();
  const Word below = words.size() > 1 ? words[words.size() - 2] : 0;
  return std::log2(static_cast<double>(words.back()) + static_cast<double>(below) * 0x1p-64) +
         static_cast<double>(kWordBits * (words.size() - 1));
}

struct Pair {
  Natural u;
  Natural v;
  bool operator==(const Pair&) const = default;
};

// (xu + yv)/divisor, if that is a positive integer. The divisor is 1, 2 or 3.
std::optional<Natural> combination(const Pair& pair, int x, int y, int divisor) {
  Natural plus;
  Natural minus;
  for (int i = 0; i < std::abs(x); ++i) (x > 0 ? plus : minus) += pair.u;
  for (int i = 0; i < std::abs(y); ++i) (y > 0 ? plus : minus) += pair.v;
  if (plus <= minus) return std::nullopt;
  plus -= minus;
  if (divisor == 2) return plus.is_even() ? std::optional(plus.halve()) : std::nullopt;
  if (divisor == 3) return plus.mod_3() == 0 ? std::optional(plus.divide_by_3()) : std::nullopt;
  return plus;
}

// The pair that the step takes to this one.
std::optional<Pair> undo(Step step, const Pair& pair) {
  const Program& program = kPrograms[static_cast<std::size_t>(step)];
  const auto [a, b] = program.new_u;
  const auto [c, d] = program.new_v;
  const int divisor = std::abs(a * d - b * c);
  const int sign = (a * d - b * c) / divisor;
  // A subtraction from a far greater number only serves to make it even.
  if (divisor == 1 && !ratio_at_most(pair.u, pair.v, 8) && (pair.u.is_even() || pair.v.is_even())) {
    return std::nullopt;
  }
  const std::optional<Natural> u = combination(pair, sign * d, -sign * b, divisor);
  const std::optional<Natural> v = u ? combination(pair, -sign * c, sign * a, divisor) : u;
  return u && v ? std::optional(Pair{*u, *v}) : std::nullopt;
}

// A step, and then perhaps a swap, before the moves from `rest` on.
struct Move {
  Step step;
  bool swaps;
  std::size_t rest;
};
constexpr std::size_t kEnd = ~std::size_t{0};

struct Candidate {
  Pair pair;
  Move move;
  double length;
  double promise;  // With a guess at what is still to come.
};

// What a good chain takes to reach a pair, as fitted. The cheap steps need u/v near the golden
// ratio.
double guess_for(const Pair& pair, Measure measure) {
  const double u = bits_of(pair.u);
  const double v = bits_of(pair.v);
  return (measure == Measure::products ? 3.5 : 0.7) * (u + v + 1.4 * std::abs(u - v - 0.7));
}

void add_predecessors(std::vector<Candidate>& found, const Pair& pair, std::size_t rest,
                      double length, Measure measure) {
  for (const bool swaps : {false, true}) {
    const Pair after = swaps ? Pair{pair.v, pair.u} : pair;
    // The result may be in either order, so the last swap is not taken.
    const bool is_taken = swaps && rest != kEnd;
    for (std::size_t i = 0; i < static_cast<std::size_t>(Step::swap); ++i) {
      const auto step = static_cast<Step>(i);
      const std::optional<Pair> before = undo(step, after);
      if (!before) continue;
      const double longer =
          length + length_of(step, measure) + (is_taken ? length_of(Step::swap, measure) : 0);
      found.push_back(
          {*before, {step, is_taken, rest}, longer, longer + guess_for(*before, measure)});
    }
  }
}

}  // namespace

double length_of(std::span<const Step> steps, Measure measure) {
  double length = 0;
  for (const Step step : steps) length += length_of(step, measure);
  return length;
}

std::vector<Step> find_pair_chain_var(const Natural& a, const Natural& b, Measure measure,
                                      std::size_t width) {
  std::vector<Move> moves;
  std::size_t best = kEnd;
  double least = 0;
  std::vector<Candidate> level;
  add_predecessors(level, {a, b}, kEnd, 0, measure);
  for (std::vector<Candidate> next; !level.empty(); level = std::exchange(next, {})) {
    std::vector<const Candidate*> ranked(level.size());
    std::transform(level.begin(), level.end(), ranked.begin(), [](auto& one) { return &one; });
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](auto* x, auto* y) { return x->promise < y->promise; });
    std::vector<const Pair*> kept;
    for (const Candidate* candidate : ranked) {
      const Pair& pair = candidate->pair;
      if (kept.size() == width) break;
      if (best != kEnd && candidate->length >= least) continue;
      if (std::any_of(kept.begin(), kept.end(), [&](auto* other) { return *other == pair; })) {
        continue;
      }
      kept.push_back(&pair);
      moves.push_back(candidate->move);
      if (pair.u == pair.v) {
        best = moves.size() - 1;
        least = candidate->length;
      } else {
        add_predecessors(next, pair, moves.size() - 1, candidate->length, measure);
      }
    }
  }
  std::vector<Step> steps;
  for (std::size_t at = best; at != kEnd; at = moves[at].rest) {
    steps.push_back(moves[at].step);
    if (moves[at].swaps) steps.push_back(Step::swap);
  }
  return steps;
}

}  // namespace xtr::trace
