#include "xtr/powers/walk.hpp"

#include "xtr/powers/climb.hpp"

namespace xtr::trace {

Triple<Trace> climb(const Backend& backend, const Trace& c, Triple<Trace> start, WordView n,
                    std::size_t bits) {
  const Triple<Word*> s = {start.previous.words(), start.middle.words(), start.next.words()};
  if (backend.climb) {
    backend.climb(c.words(), s, n, bits);
  } else {
    const batch::CellStore scratch(c.field().words(), 4);
    climb_in(c.field(), c.words(), s, c.field().parts<4>(scratch.data()), OneExponent{n}, bits);
  }
  return start;
}

Triple<Trace> climb(const Backend& backend, const Trace& c, WordView n, std::size_t bits) {
  return climb(backend, c, {c.integer(3), c, twice(c)}, n, bits);
}

Trace trace_from(const Triple<Trace>& s, WordView n) {
  return select(Mask::from_bit(bits_at(n, 0)), s.middle, s.previous);
}

Trace next_trace_from(const Triple<Trace>& s, WordView n) {
  return select(Mask::from_bit(bits_at(n, 0)), s.next, s.middle);
}

Trace ladder(const Backend& backend, const Trace& c, WordView n, std::size_t bits) {
  return trace_from(climb(backend, c, n, bits), n);
}

Triple<Trace> step_back(const Trace& c, const Triple<Trace>& s) {
  return {cross(s.previous, s.middle, ~c, s.next), s.previous, s.middle};
}

Triple<Trace> triple_var(const Backend& backend, const Trace& c, WordView n, std::size_t bits) {
  const Triple<Trace> odd = climb(backend, c, n, bits);
  return bits_at(n, 0) != 0 ? odd : step_back(c, odd);
}

Trace follow_var(const Backend& backend, const ChainState& start, const Chain& chain) {
  const bool is_spread = can_spread(backend, start[0]) &&
                         (backend.follows_any_rules || chain.rules() == Rules::parallel);
  return std::move(follow_var(backend, start, chain.steps(), is_spread).front());
}

ChainState follow_var(const Backend& backend, ChainState state, std::span<const Step> steps,
                      bool is_spread) {
  const TraceField& f = state[0].field();
  if (is_spread) {
    backend.follow_var(parts_of(state), steps);
    return state;
  }
  // The state goes to and fro between its slots and the spare ones.
  const batch::CellStore cells(f.words(), kIdentitySlot + 1 + kStateSlots);
  Parts<kIdentitySlot + 1> slots = f.parts<kIdentitySlot + 1>(cells.data());
  Parts<kStateSlots> spare = f.parts<kStateSlots>(cells[slots.size()].data());
  for (std::size_t i = 0; i < kStateSlots; ++i) std::copy_n(state[i].words(), f.words(), slots[i]);
  f.integer(slots[kIdentitySlot], 3);
  const auto get = [&](Operand operand, std::size_t place) {
    if (!operand.conjugate) return slots[operand.slot];
    f.conjugate(spare[place], slots[operand.slot]);
    return spare[place];
  };
  for (const Step step : steps) {
    const Program& program = kPrograms[static_cast<std::size_t>(step)];
    for (std::size_t i = 0; i < program.size; ++i) {
      const Operation& operation = program.operations[i];
      const Word* a = get(operation.a, 0);
      const Word* b = get(operation.b, 1);
      Word* result = slots[kStateSlots + i];
      if (operation.kind == Operation::Kind::sum) {  // Fact 1b
        f.cross(result, a, get(operation.a_less_b, 2), b, get(operation.a_less_2b, 3));
      } else if (operation.kind == Operation::Kind::twice) {  // Fact 2a
        f.twice(result, a);
      } else {  // Fact 2b: b (a - b') + 3
        f.conjugate(result, b);
        f.subtract(result, a, result);
        f.multiply(result, b, result);
        f.add(result, result, slots[kIdentitySlot]);
      }
    }
    for (std::size_t i = 0; i < kStateSlots; ++i) {
      batch::copy({spare[i], f.words()}, {get(program.next_state[i], i), f.words()});
    }
    std::swap_ranges(spare.begin(), spare.end(), slots.begin());
  }
  for (std::size_t i = 0; i < kStateSlots; ++i) std::copy_n(slots[i], f.words(), state[i].words());
  return state;
}

}  // namespace xtr::trace
