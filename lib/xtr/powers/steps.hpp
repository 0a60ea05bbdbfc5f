// What each step of the Euclidean chains does to the traces: Stam-Lenstra 3.1 and Appendix A.
//
// The state is c_u, c_v, c_(u-v) and c_(u-2v). A step is given by the new u and v, and by the
// traces that it has to compute. The compiler finds every operand from its index, so a step that
// lacks one does not build.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>

namespace xtr::trace {

// Each is named for what it does to d and e; ud + ve stays the same.
enum class Step : std::uint8_t {
  reduce_d,         // (e, d - e)
  reduce_e,         // (d, e - d)
  halve_d,          // (d/2, e)
  halve_e,          // (e/2, d)
  halve_d_less,     // ((d - e)/2, e)
  halve_e_less,     // ((e - d)/2, d)
  third_d_less,     // ((d - e)/3, e)
  third_e_less,     // ((e - d)/3, d)
  third_e,          // (e/3, d)
  third_d_less_2e,  // ((d - 2e)/3, e)
  third_e_less_2d,  // (d, (e - 2d)/3)
  swap,             // (e, d)
  // The rest leave u = v, which is where Algorithm 5.1 starts and where a result is left.
  take_sum,
  take_u,
  take_v,
  take_zero,
  take_2u,
  take_3u,
};
constexpr std::size_t kStepCount = 18;

// Slots hold the state, then the results of a step's operations in turn, and last c_0.
constexpr std::size_t kStateSlots = 4;
constexpr std::size_t kMaxOperations = 5;
constexpr std::size_t kIdentitySlot = kStateSlots + kMaxOperations;

struct Operand {
  std::uint8_t slot = 0;
  bool conjugate = false;
};

// c_(a+b) from c_a, c_b, c_(a-b) and c_(a-2b). A `twice` has a = b, and a `thrice` a = 2b.
struct Operation {
  enum class Kind : std::uint8_t { sum, twice, thrice };
  Kind kind = Kind::sum;
  Operand a, b, a_less_b, a_less_2b;
};

// A combination of u and v.
struct Index {
  int of_u = 0;
  int of_v = 0;
  constexpr bool operator==(const Index&) const = default;
};
constexpr Index operator+(Index a, Index b) { return {a.of_u + b.of_u, a.of_v + b.of_v}; }
constexpr Index operator*(int n, Index a) { return {n * a.of_u, n * a.of_v}; }
constexpr Index operator-(Index a, Index b) { return a + -1 * b; }

struct Program {
  Index new_u, new_v;
  std::size_t size = 0;
  std::array<Operation, kMaxOperations> operations;
  std::array<Operand, kStateSlots> next_state;
};

namespace steps {

struct Formula {
  Operation::Kind kind;
  Index a;
  Index b;
};
constexpr Formula sum(Index a, Index b) { return {Operation::Kind::sum, a, b}; }   // 3M
constexpr Formula twice(Index a) { return {Operation::Kind::twice, a, a}; }        // 2M
constexpr Formula thrice(Index a) { return {Operation::Kind::thrice, 2 * a, a}; }  // 2.5M

constexpr Index u{1, 0};
constexpr Index v{0, 1};

constexpr Program compile(Index new_u, Index new_v, std::initializer_list<Formula> formulas) {
  std::array<Index, kIdentitySlot> known = {u, v, u - v, u - 2 * v};
  const auto find = [&](Index index) -> Operand {
    if (index == Index{}) return {kIdentitySlot, false};
    for (std::size_t slot = 0; slot < known.size(); ++slot) {
      if (known[slot] == index || known[slot] == -1 * index) {
        return {static_cast<std::uint8_t>(slot), known[slot] != index};
      }
    }
    throw std::logic_error("a step needs a trace that it has not computed");
  };
  Program program;
  program.new_u = new_u;
  program.new_v = new_v;
  for (const auto& [kind, a, b] : formulas) {
    program.operations[program.size] = {kind, find(a), find(b), find(a - b), find(a - 2 * b)};
    known[kStateSlots + program.size++] = a + b;
  }
  program.next_state = {find(new_u), find(new_v), find(new_u - new_v), find(new_u - 2 * new_v)};
  return program;
}

constexpr Program program_for(Step step) {
  // clang-format off
  switch (step) {
    //                                        new u      new v      computed                  cost
    case Step::reduce_d:        return compile(u + v,     u,         {sum(u, v)});             // 3M
    case Step::reduce_e:        return compile(u + v,     v,         {sum(u, v)});             // 3M
    case Step::halve_d:         return compile(2 * u,     v,         {twice(u), twice(u - v),
                                                                      sum(u, u - v)});         // 7M
    case Step::halve_e:         return compile(2 * v,     u,         {twice(v), twice(u - v)});// 4M
    case Step::halve_d_less:    return compile(2 * u,     u + v,     {twice(u), twice(v),
                                                                      sum(u, v)});             // 7M
    case Step::halve_e_less:    return compile(2 * v,     u + v,     {twice(v), twice(u),
                                                                      sum(u, v)});             // 7M
    case Step::third_d_less:    return compile(3 * u,     u + v,     {twice(u), sum(u, v),
                                                thrice(u), sum(u, u - v)});                 // 10.5M
    case Step::third_e_less:    return compile(3 * v,     u + v,     {twice(v), sum(u, v),
                                                thrice(v), sum(u, u - v)});                 // 10.5M
    case Step::third_e:         return compile(3 * v,     u,         {twice(v), sum(2 * v - u, v),
                                                thrice(v), sum(2 * v - u, v - u)});         // 10.5M
    case Step::third_d_less_2e: return compile(3 * u,     2 * u + v, {twice(u), sum(u, v),
                                                thrice(u), sum(u + v, u), sum(u + v, v)});  // 13.5M
    case Step::third_e_less_2d: return compile(u + 2 * v, 3 * v,     {twice(v), sum(u, v),
                                    thrice(v), sum(u + v, v), sum(u - 2 * v, -2 * v)});     // 13.5M
    case Step::swap:            return compile(v,         u,         {sum(u, u - v)});         // 3M
    case Step::take_sum:        return compile(u + v,     u + v,     {sum(u, v)});             // 3M
    case Step::take_u:          return compile(u,         u,         {});
    case Step::take_v:          return compile(v,         v,         {});
    case Step::take_zero:       return compile(0 * u,     0 * u,     {});
    case Step::take_2u:         return compile(2 * u,     2 * u,     {twice(u)});              // 2M
    case Step::take_3u:         return compile(3 * u,     3 * u,     {twice(u), thrice(u)}); // 4.5M
  }
  // clang-format on
  return {};
}

}  // namespace steps

// In the order of Step.
inline constexpr std::array<Program, kStepCount> kPrograms = [] {
  std::array<Program, kStepCount> programs;
  for (std::size_t i = 0; i < kStepCount; ++i)
    programs[i] = steps::program_for(static_cast<Step>(i));
  return programs;
}();

}  // namespace xtr::trace
