#include "xtr/powers/walker.hpp"

namespace xtr::trace {
namespace {

ChainState take_step(const ChainState& state, Step step, const Trace& three) {
  std::vector<Trace> slots(state.begin(), state.end());
  const auto get = [&](Operand operand) {
    const Trace& value = operand.slot == kIdentitySlot ? three : slots[operand.slot];
    return operand.conjugate ? ~value : value;
  };
  const Program& program = kPrograms[static_cast<std::size_t>(step)];
  for (const Operation& operation : std::span(program.operations).first(program.size)) {
    const Trace a = get(operation.a);
    const Trace b = get(operation.b);
    if (operation.kind == Operation::Kind::sum) {
      slots.push_back(cross(a, get(operation.a_less_b), b, get(operation.a_less_2b)));
    } else {
      slots.push_back(operation.kind == Operation::Kind::twice ? twice(a) : b * (a - ~b) + three);
    }
  }
  const auto& next = program.next_state;
  return {get(next[0]), get(next[1]), get(next[2]), get(next[3])};
}

}  // namespace

// With a log, each bit is a climb of its own.
Triple<Trace> Walker::climb(const Trace& c, Triple<Trace> start, WordView n,
                            std::size_t bits) const {
  if (!log) return trace::climb(backend, c, std::move(start), n, bits);
  log->ladder_start();
  for (std::size_t i = bits; i-- > 1;) {
    const Word bit = bits_at(n, i) << 1;
    start = trace::climb(backend, c, start, {&bit, 1}, 2);
    log->ladder_step(n, i);
  }
  return start;
}

Triple<Trace> Walker::climb(const Trace& c, WordView n, std::size_t bits) const {
  if (!log) return trace::climb(backend, c, n, bits);
  return climb(c, trace::climb(backend, c, n, 1), n, bits);
}

Triple<Trace> Walker::triple_var(const Trace& c, WordView n, std::size_t bits) const {
  const Triple<Trace> odd = climb(c, n, bits);
  return bits_at(n, 0) != 0 ? odd : step_back(c, odd);
}

Trace Walker::follow_aloud_var(ChainState state, const std::vector<Explained>& chain) const {
  const Trace three = state[0].integer(3);
  for (const Explained& line : chain) {
    if (line.step) state = take_step(state, *line.step, three);
    log->chain_step(line.rule, line.left.d, line.left.e);
  }
  return state[0];
}

}  // namespace xtr::trace
