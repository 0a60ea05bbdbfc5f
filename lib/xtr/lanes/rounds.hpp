// The programs of the chains' steps, packed at compile time into rounds of eight products.
//
// Slot s is in lanes 2s and 2s + 1 of sixteen: the state, and then a step's first four results.
// A round multiplies `left` by `plus - minus +/- other`, as the formulas of GF(p^2) have it. Then
// it rewrites eight of the lanes, each as the sum of up to one old lane and two products: the
// results if more rounds follow, and else the state.
#pragma once

#include "arith/lanes/lanes.hpp"
#include "xtr/powers/steps.hpp"

namespace xtr::trace {

// For each lane, where a term comes from, if it has that term.
struct Route {
  std::array<std::uint8_t, kLanes> from{};
  LaneMask used = 0;
};

struct Round {
  Route left, plus, minus, other;
  LaneMask adds_other = 0;
  LaneMask less_two = 0;  // Where 2 comes off the right factor.

  Route kept, first_product, second_product;
  LaneMask less_three = 0;  // Where c_0, which is (-3, -3), stands in for an old lane.
  bool is_last = false;
};

namespace rounds {

constexpr std::size_t kMaxRounds = 3;

constexpr void mark(LaneMask& mask, std::size_t lane) {
  mask = static_cast<LaneMask>(mask | 1U << lane);
}

constexpr void connect(Route& route, std::size_t lane, std::size_t from) {
  route.from.at(lane) = static_cast<std::uint8_t>(from);
  mark(route.used, lane);
}

// The lane of x1 for coordinate 0, and of x2 for coordinate 1.
constexpr std::size_t lane_of(Operand x, std::size_t coordinate) {
  return 2 * x.slot + (x.conjugate ? 1 - coordinate : coordinate);
}

constexpr std::size_t width(const Operation& operation) {
  return operation.kind == Operation::Kind::twice ? 2 : 4;
}

// Coordinate i of twice(x) is xj (xj - xi - xi - 2), where j is the other one. That of xz - yz' is
// zi (yi - xj - yj) + zj (xj - xi + yj).
constexpr void route_factors(Round& round, const Operation& operation, std::size_t lane) {
  const auto route = [&](std::size_t left, std::size_t plus, std::size_t minus, std::size_t other) {
    connect(round.left, lane, left);
    connect(round.plus, lane, plus);
    connect(round.minus, lane, minus);
    connect(round.other, lane++, other);
  };
  const Operand x = operation.a;
  const Operand y = operation.a_less_b;
  const Operand z = operation.b;
  for (const std::size_t i : {0, 1}) {
    const std::size_t j = 1 - i;
    if (operation.kind == Operation::Kind::twice) {
      mark(round.less_two, lane);
      route(lane_of(x, j), lane_of(x, j), lane_of(x, i), lane_of(x, i));
    } else {
      route(lane_of(z, i), lane_of(y, i), lane_of(x, j), lane_of(y, j));
      mark(round.adds_other, lane);
      route(lane_of(z, j), lane_of(x, j), lane_of(x, i), lane_of(y, j));
    }
  }
}

constexpr void route_old(Round& round, std::size_t lane, Operand source, std::size_t coordinate) {
  if (source.slot == kIdentitySlot) return mark(round.less_three, lane);
  connect(round.kept, lane, lane_of(source, coordinate));
}

// The operation has its products from lane `first` on.
constexpr void route_result(Round& round, std::size_t lane, const Operation& operation,
                            std::size_t first, std::size_t coordinate) {
  if (operation.kind == Operation::Kind::twice) {
    return connect(round.first_product, lane, first + coordinate);
  }
  connect(round.first_product, lane, first + 2 * coordinate);
  connect(round.second_product, lane, first + 2 * coordinate + 1);
  route_old(round, lane, operation.a_less_2b, coordinate);
}

// Takes operations from `done` on for as long as they fit and their operands are ready.
constexpr Round next_round(const Program& program, std::size_t& done) {
  const std::size_t ready = kStateSlots + done;
  const auto is_old = [&](Operand x) { return x.slot < ready || x.slot == kIdentitySlot; };
  Round round;
  std::array<std::size_t, kMaxOperations> first_lanes{};
  for (std::size_t lane = 0; done < program.size; ++done) {
    const Operation& next = program.operations[done];
    if (lane + width(next) > kLanes || !is_old(next.a) || !is_old(next.b) ||
        !is_old(next.a_less_b) || !is_old(next.a_less_2b)) {
      break;
    }
    route_factors(round, next, lane);
    first_lanes[done] = lane;
    lane += width(next);
  }
  round.is_last = done == program.size;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Operand source = round.is_last
                               ? program.next_state[lane / 2]
                               : Operand{static_cast<std::uint8_t>(kStateSlots + lane / 2)};
    const std::size_t result = source.slot - kStateSlots;
    if (is_old(source)) {
      route_old(round, lane, source, lane % 2);
    } else if (result < done) {
      route_result(round, lane, program.operations[result], first_lanes[result],
                   lane_of(source, lane % 2) % 2);
    }
  }
  return round;
}

}  // namespace rounds

// In the order of Step.
inline constexpr auto kRounds = [] {
  std::array<std::array<Round, rounds::kMaxRounds>, kStepCount> all;
  for (std::size_t step = 0; step < kStepCount; ++step) {
    std::size_t done = 0;
    std::size_t count = 0;
    do {
      all[step].at(count) = rounds::next_round(kPrograms[step], done);
    } while (!all[step][count++].is_last);
  }
  return all;
}();

}  // namespace xtr::trace
